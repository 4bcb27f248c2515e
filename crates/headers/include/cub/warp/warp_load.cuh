#pragma once
#include <__wl/cccl/cub_transfer.h>
