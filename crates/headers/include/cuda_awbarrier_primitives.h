#pragma once
#pragma warplens requires "sm_70+"
#include <__wl/mbarrier_api.h>
