#pragma once
#include <__wl/cub_transfer.h>
