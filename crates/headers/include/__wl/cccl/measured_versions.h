// The CCCL that each toolkit ships.
// Written by `cargo xtask cccl-names`: do not edit.
#pragma once

#pragma warplens macros "!cuda12.0+"
#define __WL_CCCL_MAJOR 1
#define __WL_CCCL_MINOR 15
#define __WL_CCCL_PATCH 1

#pragma warplens macros "cuda12.0+ & !cuda12.2+"
#define __WL_CCCL_MAJOR 2
#define __WL_CCCL_MINOR 0
#define __WL_CCCL_PATCH 1

#pragma warplens macros "cuda12.2+ & !cuda12.4+"
#define __WL_CCCL_MAJOR 2
#define __WL_CCCL_MINOR 2
#define __WL_CCCL_PATCH 0

#pragma warplens macros "cuda12.4+ & !cuda12.5+"
#define __WL_CCCL_MAJOR 2
#define __WL_CCCL_MINOR 3
#define __WL_CCCL_PATCH 2

#pragma warplens macros "cuda12.5+ & !cuda12.6+"
#define __WL_CCCL_MAJOR 2
#define __WL_CCCL_MINOR 4
#define __WL_CCCL_PATCH 0

#pragma warplens macros "cuda12.6+ & !cuda12.8+"
#define __WL_CCCL_MAJOR 2
#define __WL_CCCL_MINOR 5
#define __WL_CCCL_PATCH 0

#pragma warplens macros "cuda12.8+ & !cuda12.9+"
#define __WL_CCCL_MAJOR 2
#define __WL_CCCL_MINOR 7
#define __WL_CCCL_PATCH 0

#pragma warplens macros "cuda12.9+ & !cuda13.0+"
#define __WL_CCCL_MAJOR 2
#define __WL_CCCL_MINOR 8
#define __WL_CCCL_PATCH 2

#pragma warplens macros "cuda13.0+ & !cuda13.1+"
#define __WL_CCCL_MAJOR 3
#define __WL_CCCL_MINOR 0
#define __WL_CCCL_PATCH 1

#pragma warplens macros "cuda13.1+ & !cuda13.2+"
#define __WL_CCCL_MAJOR 3
#define __WL_CCCL_MINOR 1
#define __WL_CCCL_PATCH 4

#pragma warplens macros "cuda13.2+ & !cuda13.3+"
#define __WL_CCCL_MAJOR 3
#define __WL_CCCL_MINOR 2
#define __WL_CCCL_PATCH 0

#pragma warplens macros "cuda13.3+ & !cuda13.4+"
#define __WL_CCCL_MAJOR 3
#define __WL_CCCL_MINOR 3
#define __WL_CCCL_PATCH 4

#pragma warplens macros "cuda13.4+ & !cuda13.5+"
#define __WL_CCCL_MAJOR 3
#define __WL_CCCL_MINOR 4
#define __WL_CCCL_PATCH 3

#pragma warplens macros "cuda13.5+"
#define __WL_CCCL_MAJOR 3
#define __WL_CCCL_MINOR 5
#define __WL_CCCL_PATCH 0
