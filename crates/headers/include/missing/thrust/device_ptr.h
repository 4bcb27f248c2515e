// What a launch gets from <thrust/device_ptr.h>.
#pragma once

#include <__wl/thrust_containers.h>
