// What a launch gets from <thrust/device_ptr.h>.
#pragma once

#include <__wl/cccl/thrust_containers.h>
