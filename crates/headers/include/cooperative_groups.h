#pragma once
#include <__wl/groups/blocks.h>
#include <__wl/groups/lanes.h>
#include <__wl/groups/partitions.h>
#include <__wl/groups/tiles.h>
#include <cuda/atomic>
#include <cuda/std/type_traits>
