// What a launch gets from <thrust/device_vector.h>.
#pragma once

#include <__wl/thrust_containers.h>
