// What a launch gets from <thrust/device_vector.h>.
#pragma once

#include <__wl/cccl/thrust_containers.h>
