#pragma once
#include <__wl/cccl/cub_neighbours.h>
