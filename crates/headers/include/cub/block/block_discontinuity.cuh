#pragma once
#include <__wl/cub_neighbours.h>
