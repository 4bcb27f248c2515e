// What a launch gets from <thrust/host_vector.h>.
#pragma once

#include <__wl/cccl/thrust_containers.h>
