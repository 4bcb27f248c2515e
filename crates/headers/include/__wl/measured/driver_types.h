// The types of the driver API. Written by `cargo xtask host-api`: do not edit.
#pragma once

typedef unsigned cuuint32_t;
typedef unsigned long cuuint64_t;
typedef unsigned long long CUdeviceptr_v2;
typedef CUdeviceptr_v2 CUdeviceptr;
typedef int CUdevice_v1;
typedef CUdevice_v1 CUdevice;
typedef struct CUctx_st *CUcontext;
typedef struct CUmod_st *CUmodule;
typedef struct CUfunc_st *CUfunction;
__wl_declared("cuda12.0+") typedef struct CUlib_st *CUlibrary;
__wl_declared("cuda12.0+") typedef struct CUkern_st *CUkernel;
typedef struct CUarray_st *CUarray;
typedef struct CUmipmappedArray_st *CUmipmappedArray;
typedef struct CUtexref_st *CUtexref;
typedef struct CUsurfref_st *CUsurfref;
typedef struct CUevent_st *CUevent;
typedef struct CUstream_st *CUstream;
typedef struct CUgraphicsResource_st *CUgraphicsResource;
typedef unsigned long long CUtexObject_v1;
typedef CUtexObject_v1 CUtexObject;
typedef unsigned long long CUsurfObject_v1;
typedef CUsurfObject_v1 CUsurfObject;
typedef struct CUextMemory_st *CUexternalMemory;
typedef struct CUextSemaphore_st *CUexternalSemaphore;
typedef struct CUgraph_st *CUgraph;
typedef struct CUgraphNode_st *CUgraphNode;
typedef struct CUgraphExec_st *CUgraphExec;
typedef struct CUmemPoolHandle_st *CUmemoryPool;
typedef struct CUuserObject_st *CUuserObject;
__wl_declared("cuda12.3+") typedef cuuint64_t CUgraphConditionalHandle;
__wl_declared("cuda12.4+") typedef struct CUgraphDeviceUpdatableNode_st *CUgraphDeviceNode;
__wl_declared("cuda12.4+") typedef struct CUasyncCallbackEntry_st *CUasyncCallbackHandle;
__wl_declared("cuda12.4+") typedef struct CUgreenCtx_st *CUgreenCtx;
struct __wl_declared("cuda12.3+") CUmemFabricHandle_st {
    unsigned char data[64];
};
__wl_declared("cuda12.3+") typedef struct CUmemFabricHandle_st CUmemFabricHandle_v1;
__wl_declared("cuda12.3+") typedef CUmemFabricHandle_v1 CUmemFabricHandle;
struct CUipcEventHandle_st {
    char reserved[64];
};
typedef struct CUipcEventHandle_st CUipcEventHandle_v1;
typedef CUipcEventHandle_v1 CUipcEventHandle;
struct CUipcMemHandle_st {
    char reserved[64];
};
typedef struct CUipcMemHandle_st CUipcMemHandle_v1;
typedef CUipcMemHandle_v1 CUipcMemHandle;
enum CUipcMem_flags_enum {
    CU_IPC_MEM_LAZY_ENABLE_PEER_ACCESS = 1,
};
typedef enum CUipcMem_flags_enum CUipcMem_flags;
enum CUmemAttach_flags_enum {
    CU_MEM_ATTACH_GLOBAL = 1,
    CU_MEM_ATTACH_HOST = 2,
    CU_MEM_ATTACH_SINGLE = 4,
};
typedef enum CUmemAttach_flags_enum CUmemAttach_flags;
enum CUctx_flags_enum {
    CU_CTX_SCHED_AUTO = 0,
    CU_CTX_SCHED_SPIN = 1,
    CU_CTX_SCHED_YIELD = 2,
    CU_CTX_SCHED_BLOCKING_SYNC = 4,
    CU_CTX_BLOCKING_SYNC = 4,
    CU_CTX_SCHED_MASK = 7,
    CU_CTX_MAP_HOST = 8,
    CU_CTX_LMEM_RESIZE_TO_MAX = 16,
    CU_CTX_FLAGS_MASK __wl_declared("!cuda12.1+") = 31,
    CU_CTX_COREDUMP_ENABLE __wl_declared("cuda12.1+") = 32,
    CU_CTX_USER_COREDUMP_ENABLE __wl_declared("cuda12.1+") = 64,
    CU_CTX_SYNC_MEMOPS __wl_declared("cuda12.1+") = 128,
    CU_CTX_FLAGS_MASK __wl_declared("cuda12.1+") = 255,
};
typedef enum CUctx_flags_enum CUctx_flags;
enum CUevent_sched_flags_enum {
    CU_EVENT_SCHED_AUTO = 0,
    CU_EVENT_SCHED_SPIN = 1,
    CU_EVENT_SCHED_YIELD = 2,
    CU_EVENT_SCHED_BLOCKING_SYNC = 4,
};
typedef enum CUevent_sched_flags_enum CUevent_sched_flags;
enum cl_event_flags_enum {
    NVCL_EVENT_SCHED_AUTO = 0,
    NVCL_EVENT_SCHED_SPIN = 1,
    NVCL_EVENT_SCHED_YIELD = 2,
    NVCL_EVENT_SCHED_BLOCKING_SYNC = 4,
};
typedef enum cl_event_flags_enum cl_event_flags;
enum cl_context_flags_enum {
    NVCL_CTX_SCHED_AUTO = 0,
    NVCL_CTX_SCHED_SPIN = 1,
    NVCL_CTX_SCHED_YIELD = 2,
    NVCL_CTX_SCHED_BLOCKING_SYNC = 4,
};
typedef enum cl_context_flags_enum cl_context_flags;
enum __wl_declared("cuda13.2+") CUhostTaskSyncMode_enum {
    CU_HOST_TASK_BLOCKING __wl_declared("cuda13.2+") = 0,
    CU_HOST_TASK_SPINWAIT __wl_declared("cuda13.2+") = 1,
};
__wl_declared("cuda13.2+") typedef enum CUhostTaskSyncMode_enum CUhostTaskSyncMode;
enum CUstream_flags_enum {
    CU_STREAM_DEFAULT = 0,
    CU_STREAM_NON_BLOCKING = 1,
};
typedef enum CUstream_flags_enum CUstream_flags;
enum CUevent_flags_enum {
    CU_EVENT_DEFAULT = 0,
    CU_EVENT_BLOCKING_SYNC = 1,
    CU_EVENT_DISABLE_TIMING = 2,
    CU_EVENT_INTERPROCESS = 4,
};
typedef enum CUevent_flags_enum CUevent_flags;
enum CUevent_record_flags_enum {
    CU_EVENT_RECORD_DEFAULT = 0,
    CU_EVENT_RECORD_EXTERNAL = 1,
};
typedef enum CUevent_record_flags_enum CUevent_record_flags;
enum CUevent_wait_flags_enum {
    CU_EVENT_WAIT_DEFAULT = 0,
    CU_EVENT_WAIT_EXTERNAL = 1,
};
typedef enum CUevent_wait_flags_enum CUevent_wait_flags;
enum __wl_declared("cuda13.0+") CUatomicOperation_enum {
    CU_ATOMIC_OPERATION_INTEGER_ADD __wl_declared("cuda13.0+") = 0,
    CU_ATOMIC_OPERATION_INTEGER_MIN __wl_declared("cuda13.0+") = 1,
    CU_ATOMIC_OPERATION_INTEGER_MAX __wl_declared("cuda13.0+") = 2,
    CU_ATOMIC_OPERATION_INTEGER_INCREMENT __wl_declared("cuda13.0+") = 3,
    CU_ATOMIC_OPERATION_INTEGER_DECREMENT __wl_declared("cuda13.0+") = 4,
    CU_ATOMIC_OPERATION_AND __wl_declared("cuda13.0+") = 5,
    CU_ATOMIC_OPERATION_OR __wl_declared("cuda13.0+") = 6,
    CU_ATOMIC_OPERATION_XOR __wl_declared("cuda13.0+") = 7,
    CU_ATOMIC_OPERATION_EXCHANGE __wl_declared("cuda13.0+") = 8,
    CU_ATOMIC_OPERATION_CAS __wl_declared("cuda13.0+") = 9,
    CU_ATOMIC_OPERATION_FLOAT_ADD __wl_declared("cuda13.0+") = 10,
    CU_ATOMIC_OPERATION_FLOAT_MIN __wl_declared("cuda13.0+") = 11,
    CU_ATOMIC_OPERATION_FLOAT_MAX __wl_declared("cuda13.0+") = 12,
    CU_ATOMIC_OPERATION_MAX __wl_declared("cuda13.0+") = 13,
};
__wl_declared("cuda13.0+") typedef enum CUatomicOperation_enum CUatomicOperation;
enum __wl_declared("cuda13.0+") CUatomicOperationCapability_enum {
    CU_ATOMIC_CAPABILITY_SIGNED __wl_declared("cuda13.0+") = 1,
    CU_ATOMIC_CAPABILITY_UNSIGNED __wl_declared("cuda13.0+") = 2,
    CU_ATOMIC_CAPABILITY_REDUCTION __wl_declared("cuda13.0+") = 4,
    CU_ATOMIC_CAPABILITY_SCALAR_32 __wl_declared("cuda13.0+") = 8,
    CU_ATOMIC_CAPABILITY_SCALAR_64 __wl_declared("cuda13.0+") = 16,
    CU_ATOMIC_CAPABILITY_SCALAR_128 __wl_declared("cuda13.0+") = 32,
    CU_ATOMIC_CAPABILITY_VECTOR_32x4 __wl_declared("cuda13.0+") = 64,
};
__wl_declared("cuda13.0+") typedef enum CUatomicOperationCapability_enum CUatomicOperationCapability;
enum CUstreamWaitValue_flags_enum {
    CU_STREAM_WAIT_VALUE_GEQ = 0,
    CU_STREAM_WAIT_VALUE_EQ = 1,
    CU_STREAM_WAIT_VALUE_AND = 2,
    CU_STREAM_WAIT_VALUE_NOR = 3,
    CU_STREAM_WAIT_VALUE_FLUSH = 1073741824,
};
typedef enum CUstreamWaitValue_flags_enum CUstreamWaitValue_flags;
enum CUstreamWriteValue_flags_enum {
    CU_STREAM_WRITE_VALUE_DEFAULT = 0,
    CU_STREAM_WRITE_VALUE_NO_MEMORY_BARRIER = 1,
};
typedef enum CUstreamWriteValue_flags_enum CUstreamWriteValue_flags;
enum CUstreamBatchMemOpType_enum {
    CU_STREAM_MEM_OP_WAIT_VALUE_32 = 1,
    CU_STREAM_MEM_OP_WRITE_VALUE_32 = 2,
    CU_STREAM_MEM_OP_WAIT_VALUE_64 = 4,
    CU_STREAM_MEM_OP_WRITE_VALUE_64 = 5,
    CU_STREAM_MEM_OP_BARRIER = 6,
    CU_STREAM_MEM_OP_ATOMIC_REDUCTION __wl_declared("cuda13.1+") = 8,
    CU_STREAM_MEM_OP_FLUSH_REMOTE_WRITES = 3,
};
typedef enum CUstreamBatchMemOpType_enum CUstreamBatchMemOpType;
enum CUstreamMemoryBarrier_flags_enum {
    CU_STREAM_MEMORY_BARRIER_TYPE_SYS = 0,
    CU_STREAM_MEMORY_BARRIER_TYPE_GPU = 1,
};
typedef enum CUstreamMemoryBarrier_flags_enum CUstreamMemoryBarrier_flags;
enum __wl_declared("cuda13.1+") CUstreamAtomicReductionOpType_enum {
    CU_STREAM_ATOMIC_REDUCTION_OP_OR __wl_declared("cuda13.1+") = 6,
    CU_STREAM_ATOMIC_REDUCTION_OP_AND __wl_declared("cuda13.1+") = 5,
    CU_STREAM_ATOMIC_REDUCTION_OP_ADD __wl_declared("cuda13.1+") = 0,
};
__wl_declared("cuda13.1+") typedef enum CUstreamAtomicReductionOpType_enum CUstreamAtomicReductionOpType;
enum __wl_declared("cuda13.1+") CUstreamAtomicReductionDataType_enum {
    CU_STREAM_ATOMIC_REDUCTION_UNSIGNED_32 __wl_declared("cuda13.1+") = 14,
    CU_STREAM_ATOMIC_REDUCTION_UNSIGNED_64 __wl_declared("cuda13.1+") = 22,
};
__wl_declared("cuda13.1+") typedef enum CUstreamAtomicReductionDataType_enum CUstreamAtomicReductionDataType;
union CUstreamBatchMemOpParams_union {
    CUstreamBatchMemOpType operation;
    struct CUstreamMemOpWaitValueParams_st {
        CUstreamBatchMemOpType operation;
        CUdeviceptr address;
        union {
            cuuint32_t value;
            cuuint64_t value64;
        };
        unsigned flags;
        CUdeviceptr alias;
    } waitValue;
    struct CUstreamMemOpWriteValueParams_st {
        CUstreamBatchMemOpType operation;
        CUdeviceptr address;
        union {
            cuuint32_t value;
            cuuint64_t value64;
        };
        unsigned flags;
        CUdeviceptr alias;
    } writeValue;
    struct CUstreamMemOpFlushRemoteWritesParams_st {
        CUstreamBatchMemOpType operation;
        unsigned flags;
    } flushRemoteWrites;
    struct CUstreamMemOpMemoryBarrierParams_st {
        CUstreamBatchMemOpType operation;
        unsigned flags;
    } memoryBarrier;
    struct __wl_declared("cuda13.1+") CUstreamMemOpAtomicReductionParams_st {
        CUstreamBatchMemOpType operation;
        unsigned flags;
        CUstreamAtomicReductionOpType reductionOp;
        CUstreamAtomicReductionDataType dataType;
        CUdeviceptr address;
        cuuint64_t value;
        CUdeviceptr alias;
    } atomicReduction;
    cuuint64_t pad[6];
};
typedef union CUstreamBatchMemOpParams_union CUstreamBatchMemOpParams_v1;
typedef CUstreamBatchMemOpParams_v1 CUstreamBatchMemOpParams;
struct __wl_declared("!cuda12.2+") CUDA_BATCH_MEM_OP_NODE_PARAMS_st {
    CUcontext ctx;
    unsigned count;
    CUstreamBatchMemOpParams *paramArray;
    unsigned flags;
};
__wl_declared("!cuda12.2+") typedef struct CUDA_BATCH_MEM_OP_NODE_PARAMS_st CUDA_BATCH_MEM_OP_NODE_PARAMS;
struct __wl_declared("cuda12.2+") CUDA_BATCH_MEM_OP_NODE_PARAMS_v1_st {
    CUcontext ctx;
    unsigned count;
    CUstreamBatchMemOpParams *paramArray;
    unsigned flags;
};
__wl_declared("cuda12.2+") typedef struct CUDA_BATCH_MEM_OP_NODE_PARAMS_v1_st CUDA_BATCH_MEM_OP_NODE_PARAMS_v1;
__wl_declared("cuda12.2+") typedef CUDA_BATCH_MEM_OP_NODE_PARAMS_v1 CUDA_BATCH_MEM_OP_NODE_PARAMS;
struct __wl_declared("cuda12.2+") CUDA_BATCH_MEM_OP_NODE_PARAMS_v2_st {
    CUcontext ctx;
    unsigned count;
    CUstreamBatchMemOpParams *paramArray;
    unsigned flags;
};
__wl_declared("cuda12.2+") typedef struct CUDA_BATCH_MEM_OP_NODE_PARAMS_v2_st CUDA_BATCH_MEM_OP_NODE_PARAMS_v2;
enum CUoccupancy_flags_enum {
    CU_OCCUPANCY_DEFAULT = 0,
    CU_OCCUPANCY_DISABLE_CACHING_OVERRIDE = 1,
};
typedef enum CUoccupancy_flags_enum CUoccupancy_flags;
enum CUstreamUpdateCaptureDependencies_flags_enum {
    CU_STREAM_ADD_CAPTURE_DEPENDENCIES = 0,
    CU_STREAM_SET_CAPTURE_DEPENDENCIES = 1,
};
typedef enum CUstreamUpdateCaptureDependencies_flags_enum CUstreamUpdateCaptureDependencies_flags;
enum __wl_declared("cuda12.4+") CUasyncNotificationType_enum {
    CU_ASYNC_NOTIFICATION_TYPE_OVER_BUDGET __wl_declared("cuda12.4+") = 1,
};
__wl_declared("cuda12.4+") typedef enum CUasyncNotificationType_enum CUasyncNotificationType;
struct __wl_declared("cuda12.4+") CUasyncNotificationInfo_st {
    CUasyncNotificationType type;
    union {
        struct {
            unsigned long long bytesOverBudget;
        } overBudget;
    } info;
};
__wl_declared("cuda12.4+") typedef struct CUasyncNotificationInfo_st CUasyncNotificationInfo;
__wl_declared("cuda12.4+") typedef void (*CUasyncCallback)(CUasyncNotificationInfo *, void *, CUasyncCallbackHandle);
enum CUarray_format_enum {
    CU_AD_FORMAT_UNSIGNED_INT8 = 1,
    CU_AD_FORMAT_UNSIGNED_INT16 = 2,
    CU_AD_FORMAT_UNSIGNED_INT32 = 3,
    CU_AD_FORMAT_SIGNED_INT8 = 8,
    CU_AD_FORMAT_SIGNED_INT16 = 9,
    CU_AD_FORMAT_SIGNED_INT32 = 10,
    CU_AD_FORMAT_HALF = 16,
    CU_AD_FORMAT_FLOAT = 32,
    CU_AD_FORMAT_NV12 = 176,
    CU_AD_FORMAT_UNORM_INT8X1 = 192,
    CU_AD_FORMAT_UNORM_INT8X2 = 193,
    CU_AD_FORMAT_UNORM_INT8X4 = 194,
    CU_AD_FORMAT_UNORM_INT16X1 = 195,
    CU_AD_FORMAT_UNORM_INT16X2 = 196,
    CU_AD_FORMAT_UNORM_INT16X4 = 197,
    CU_AD_FORMAT_SNORM_INT8X1 = 198,
    CU_AD_FORMAT_SNORM_INT8X2 = 199,
    CU_AD_FORMAT_SNORM_INT8X4 = 200,
    CU_AD_FORMAT_SNORM_INT16X1 = 201,
    CU_AD_FORMAT_SNORM_INT16X2 = 202,
    CU_AD_FORMAT_SNORM_INT16X4 = 203,
    CU_AD_FORMAT_BC1_UNORM = 145,
    CU_AD_FORMAT_BC1_UNORM_SRGB = 146,
    CU_AD_FORMAT_BC2_UNORM = 147,
    CU_AD_FORMAT_BC2_UNORM_SRGB = 148,
    CU_AD_FORMAT_BC3_UNORM = 149,
    CU_AD_FORMAT_BC3_UNORM_SRGB = 150,
    CU_AD_FORMAT_BC4_UNORM = 151,
    CU_AD_FORMAT_BC4_SNORM = 152,
    CU_AD_FORMAT_BC5_UNORM = 153,
    CU_AD_FORMAT_BC5_SNORM = 154,
    CU_AD_FORMAT_BC6H_UF16 = 155,
    CU_AD_FORMAT_BC6H_SF16 = 156,
    CU_AD_FORMAT_BC7_UNORM = 157,
    CU_AD_FORMAT_BC7_UNORM_SRGB = 158,
    CU_AD_FORMAT_P010 __wl_declared("cuda12.5+") = 159,
    CU_AD_FORMAT_P016 __wl_declared("cuda12.5+") = 161,
    CU_AD_FORMAT_NV16 __wl_declared("cuda12.5+") = 162,
    CU_AD_FORMAT_P210 __wl_declared("cuda12.5+") = 163,
    CU_AD_FORMAT_P216 __wl_declared("cuda12.5+") = 164,
    CU_AD_FORMAT_YUY2 __wl_declared("cuda12.5+") = 165,
    CU_AD_FORMAT_Y210 __wl_declared("cuda12.5+") = 166,
    CU_AD_FORMAT_Y216 __wl_declared("cuda12.5+") = 167,
    CU_AD_FORMAT_AYUV __wl_declared("cuda12.5+") = 168,
    CU_AD_FORMAT_Y410 __wl_declared("cuda12.5+") = 169,
    CU_AD_FORMAT_Y416 __wl_declared("cuda12.5+") = 177,
    CU_AD_FORMAT_Y444_PLANAR8 __wl_declared("cuda12.5+") = 178,
    CU_AD_FORMAT_Y444_PLANAR10 __wl_declared("cuda12.5+") = 179,
    CU_AD_FORMAT_YUV444_8bit_SemiPlanar __wl_declared("cuda12.8+") = 180,
    CU_AD_FORMAT_YUV444_16bit_SemiPlanar __wl_declared("cuda12.8+") = 181,
    CU_AD_FORMAT_UNORM_INT_101010_2 __wl_declared("cuda12.8+") = 80,
    CU_AD_FORMAT_UINT8_PACKED_422 __wl_declared("cuda13.1+") = 81,
    CU_AD_FORMAT_UINT8_PACKED_444 __wl_declared("cuda13.1+") = 82,
    CU_AD_FORMAT_UINT8_SEMIPLANAR_420 __wl_declared("cuda13.1+") = 83,
    CU_AD_FORMAT_UINT16_SEMIPLANAR_420 __wl_declared("cuda13.1+") = 84,
    CU_AD_FORMAT_UINT8_SEMIPLANAR_422 __wl_declared("cuda13.1+") = 85,
    CU_AD_FORMAT_UINT16_SEMIPLANAR_422 __wl_declared("cuda13.1+") = 86,
    CU_AD_FORMAT_UINT8_SEMIPLANAR_444 __wl_declared("cuda13.1+") = 87,
    CU_AD_FORMAT_UINT16_SEMIPLANAR_444 __wl_declared("cuda13.1+") = 88,
    CU_AD_FORMAT_UINT8_PLANAR_420 __wl_declared("cuda13.1+") = 89,
    CU_AD_FORMAT_UINT16_PLANAR_420 __wl_declared("cuda13.1+") = 90,
    CU_AD_FORMAT_UINT8_PLANAR_422 __wl_declared("cuda13.1+") = 91,
    CU_AD_FORMAT_UINT16_PLANAR_422 __wl_declared("cuda13.1+") = 92,
    CU_AD_FORMAT_UINT8_PLANAR_444 __wl_declared("cuda13.1+") = 93,
    CU_AD_FORMAT_UINT16_PLANAR_444 __wl_declared("cuda13.1+") = 94,
    CU_AD_FORMAT_MAX __wl_declared("cuda12.5+") = 2147483647,
};
typedef enum CUarray_format_enum CUarray_format;
enum CUaddress_mode_enum {
    CU_TR_ADDRESS_MODE_WRAP = 0,
    CU_TR_ADDRESS_MODE_CLAMP = 1,
    CU_TR_ADDRESS_MODE_MIRROR = 2,
    CU_TR_ADDRESS_MODE_BORDER = 3,
};
typedef enum CUaddress_mode_enum CUaddress_mode;
enum CUfilter_mode_enum {
    CU_TR_FILTER_MODE_POINT = 0,
    CU_TR_FILTER_MODE_LINEAR = 1,
};
typedef enum CUfilter_mode_enum CUfilter_mode;
enum CUdevice_attribute_enum {
    CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK = 1,
    CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_X = 2,
    CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Y = 3,
    CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Z = 4,
    CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X = 5,
    CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Y = 6,
    CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Z = 7,
    CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK = 8,
    CU_DEVICE_ATTRIBUTE_SHARED_MEMORY_PER_BLOCK = 8,
    CU_DEVICE_ATTRIBUTE_TOTAL_CONSTANT_MEMORY = 9,
    CU_DEVICE_ATTRIBUTE_WARP_SIZE = 10,
    CU_DEVICE_ATTRIBUTE_MAX_PITCH = 11,
    CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_BLOCK = 12,
    CU_DEVICE_ATTRIBUTE_REGISTERS_PER_BLOCK = 12,
    CU_DEVICE_ATTRIBUTE_CLOCK_RATE = 13,
    CU_DEVICE_ATTRIBUTE_TEXTURE_ALIGNMENT = 14,
    CU_DEVICE_ATTRIBUTE_GPU_OVERLAP = 15,
    CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT = 16,
    CU_DEVICE_ATTRIBUTE_KERNEL_EXEC_TIMEOUT = 17,
    CU_DEVICE_ATTRIBUTE_INTEGRATED = 18,
    CU_DEVICE_ATTRIBUTE_CAN_MAP_HOST_MEMORY = 19,
    CU_DEVICE_ATTRIBUTE_COMPUTE_MODE = 20,
    CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE1D_WIDTH = 21,
    CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_WIDTH = 22,
    CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_HEIGHT = 23,
    CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_WIDTH = 24,
    CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_HEIGHT = 25,
    CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_DEPTH = 26,
    CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LAYERED_WIDTH = 27,
    CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LAYERED_HEIGHT = 28,
    CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LAYERED_LAYERS = 29,
    CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_ARRAY_WIDTH = 27,
    CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_ARRAY_HEIGHT = 28,
    CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_ARRAY_NUMSLICES = 29,
    CU_DEVICE_ATTRIBUTE_SURFACE_ALIGNMENT = 30,
    CU_DEVICE_ATTRIBUTE_CONCURRENT_KERNELS = 31,
    CU_DEVICE_ATTRIBUTE_ECC_ENABLED = 32,
    CU_DEVICE_ATTRIBUTE_PCI_BUS_ID = 33,
    CU_DEVICE_ATTRIBUTE_PCI_DEVICE_ID = 34,
    CU_DEVICE_ATTRIBUTE_TCC_DRIVER = 35,
    CU_DEVICE_ATTRIBUTE_MEMORY_CLOCK_RATE = 36,
    CU_DEVICE_ATTRIBUTE_GLOBAL_MEMORY_BUS_WIDTH = 37,
    CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE = 38,
    CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR = 39,
    CU_DEVICE_ATTRIBUTE_ASYNC_ENGINE_COUNT = 40,
    CU_DEVICE_ATTRIBUTE_UNIFIED_ADDRESSING = 41,
    CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE1D_LAYERED_WIDTH = 42,
    CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE1D_LAYERED_LAYERS = 43,
    CU_DEVICE_ATTRIBUTE_CAN_TEX2D_GATHER = 44,
    CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_GATHER_WIDTH = 45,
    CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_GATHER_HEIGHT = 46,
    CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_WIDTH_ALTERNATE = 47,
    CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_HEIGHT_ALTERNATE = 48,
    CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_DEPTH_ALTERNATE = 49,
    CU_DEVICE_ATTRIBUTE_PCI_DOMAIN_ID = 50,
    CU_DEVICE_ATTRIBUTE_TEXTURE_PITCH_ALIGNMENT = 51,
    CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURECUBEMAP_WIDTH = 52,
    CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURECUBEMAP_LAYERED_WIDTH = 53,
    CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURECUBEMAP_LAYERED_LAYERS = 54,
    CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE1D_WIDTH = 55,
    CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE2D_WIDTH = 56,
    CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE2D_HEIGHT = 57,
    CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE3D_WIDTH = 58,
    CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE3D_HEIGHT = 59,
    CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE3D_DEPTH = 60,
    CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE1D_LAYERED_WIDTH = 61,
    CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE1D_LAYERED_LAYERS = 62,
    CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE2D_LAYERED_WIDTH = 63,
    CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE2D_LAYERED_HEIGHT = 64,
    CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE2D_LAYERED_LAYERS = 65,
    CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACECUBEMAP_WIDTH = 66,
    CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACECUBEMAP_LAYERED_WIDTH = 67,
    CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACECUBEMAP_LAYERED_LAYERS = 68,
    CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE1D_LINEAR_WIDTH = 69,
    CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LINEAR_WIDTH = 70,
    CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LINEAR_HEIGHT = 71,
    CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LINEAR_PITCH = 72,
    CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_MIPMAPPED_WIDTH = 73,
    CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_MIPMAPPED_HEIGHT = 74,
    CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR = 75,
    CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR = 76,
    CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE1D_MIPMAPPED_WIDTH = 77,
    CU_DEVICE_ATTRIBUTE_STREAM_PRIORITIES_SUPPORTED = 78,
    CU_DEVICE_ATTRIBUTE_GLOBAL_L1_CACHE_SUPPORTED = 79,
    CU_DEVICE_ATTRIBUTE_LOCAL_L1_CACHE_SUPPORTED = 80,
    CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_MULTIPROCESSOR = 81,
    CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_MULTIPROCESSOR = 82,
    CU_DEVICE_ATTRIBUTE_MANAGED_MEMORY = 83,
    CU_DEVICE_ATTRIBUTE_MULTI_GPU_BOARD = 84,
    CU_DEVICE_ATTRIBUTE_MULTI_GPU_BOARD_GROUP_ID = 85,
    CU_DEVICE_ATTRIBUTE_HOST_NATIVE_ATOMIC_SUPPORTED = 86,
    CU_DEVICE_ATTRIBUTE_SINGLE_TO_DOUBLE_PRECISION_PERF_RATIO = 87,
    CU_DEVICE_ATTRIBUTE_PAGEABLE_MEMORY_ACCESS = 88,
    CU_DEVICE_ATTRIBUTE_CONCURRENT_MANAGED_ACCESS = 89,
    CU_DEVICE_ATTRIBUTE_COMPUTE_PREEMPTION_SUPPORTED = 90,
    CU_DEVICE_ATTRIBUTE_CAN_USE_HOST_POINTER_FOR_REGISTERED_MEM = 91,
    CU_DEVICE_ATTRIBUTE_CAN_USE_STREAM_MEM_OPS __wl_declared("!cuda12.0+") = 92,
    CU_DEVICE_ATTRIBUTE_CAN_USE_64_BIT_STREAM_MEM_OPS __wl_declared("!cuda12.0+") = 93,
    CU_DEVICE_ATTRIBUTE_CAN_USE_STREAM_WAIT_VALUE_NOR __wl_declared("!cuda12.0+") = 94,
    CU_DEVICE_ATTRIBUTE_CAN_USE_STREAM_MEM_OPS_V1 __wl_declared("cuda12.0+") = 92,
    CU_DEVICE_ATTRIBUTE_CAN_USE_64_BIT_STREAM_MEM_OPS_V1 __wl_declared("cuda12.0+") = 93,
    CU_DEVICE_ATTRIBUTE_CAN_USE_STREAM_WAIT_VALUE_NOR_V1 __wl_declared("cuda12.0+") = 94,
    CU_DEVICE_ATTRIBUTE_COOPERATIVE_LAUNCH = 95,
    CU_DEVICE_ATTRIBUTE_COOPERATIVE_MULTI_DEVICE_LAUNCH = 96,
    CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN = 97,
    CU_DEVICE_ATTRIBUTE_CAN_FLUSH_REMOTE_WRITES = 98,
    CU_DEVICE_ATTRIBUTE_HOST_REGISTER_SUPPORTED = 99,
    CU_DEVICE_ATTRIBUTE_PAGEABLE_MEMORY_ACCESS_USES_HOST_PAGE_TABLES = 100,
    CU_DEVICE_ATTRIBUTE_DIRECT_MANAGED_MEM_ACCESS_FROM_HOST = 101,
    CU_DEVICE_ATTRIBUTE_VIRTUAL_ADDRESS_MANAGEMENT_SUPPORTED = 102,
    CU_DEVICE_ATTRIBUTE_VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED = 102,
    CU_DEVICE_ATTRIBUTE_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR_SUPPORTED = 103,
    CU_DEVICE_ATTRIBUTE_HANDLE_TYPE_WIN32_HANDLE_SUPPORTED = 104,
    CU_DEVICE_ATTRIBUTE_HANDLE_TYPE_WIN32_KMT_HANDLE_SUPPORTED = 105,
    CU_DEVICE_ATTRIBUTE_MAX_BLOCKS_PER_MULTIPROCESSOR = 106,
    CU_DEVICE_ATTRIBUTE_GENERIC_COMPRESSION_SUPPORTED = 107,
    CU_DEVICE_ATTRIBUTE_MAX_PERSISTING_L2_CACHE_SIZE = 108,
    CU_DEVICE_ATTRIBUTE_MAX_ACCESS_POLICY_WINDOW_SIZE = 109,
    CU_DEVICE_ATTRIBUTE_GPU_DIRECT_RDMA_WITH_CUDA_VMM_SUPPORTED = 110,
    CU_DEVICE_ATTRIBUTE_RESERVED_SHARED_MEMORY_PER_BLOCK = 111,
    CU_DEVICE_ATTRIBUTE_SPARSE_CUDA_ARRAY_SUPPORTED = 112,
    CU_DEVICE_ATTRIBUTE_READ_ONLY_HOST_REGISTER_SUPPORTED = 113,
    CU_DEVICE_ATTRIBUTE_TIMELINE_SEMAPHORE_INTEROP_SUPPORTED = 114,
    CU_DEVICE_ATTRIBUTE_MEMORY_POOLS_SUPPORTED = 115,
    CU_DEVICE_ATTRIBUTE_GPU_DIRECT_RDMA_SUPPORTED = 116,
    CU_DEVICE_ATTRIBUTE_GPU_DIRECT_RDMA_FLUSH_WRITES_OPTIONS = 117,
    CU_DEVICE_ATTRIBUTE_GPU_DIRECT_RDMA_WRITES_ORDERING = 118,
    CU_DEVICE_ATTRIBUTE_MEMPOOL_SUPPORTED_HANDLE_TYPES = 119,
    CU_DEVICE_ATTRIBUTE_CLUSTER_LAUNCH = 120,
    CU_DEVICE_ATTRIBUTE_DEFERRED_MAPPING_CUDA_ARRAY_SUPPORTED = 121,
    CU_DEVICE_ATTRIBUTE_CAN_USE_64_BIT_STREAM_MEM_OPS_V2 __wl_declared("!cuda12.0+") = 122,
    CU_DEVICE_ATTRIBUTE_CAN_USE_STREAM_WAIT_VALUE_NOR_V2 __wl_declared("!cuda12.0+") = 123,
    CU_DEVICE_ATTRIBUTE_CAN_USE_64_BIT_STREAM_MEM_OPS __wl_declared("cuda12.0+") = 122,
    CU_DEVICE_ATTRIBUTE_CAN_USE_STREAM_WAIT_VALUE_NOR __wl_declared("cuda12.0+") = 123,
    CU_DEVICE_ATTRIBUTE_DMA_BUF_SUPPORTED = 124,
    CU_DEVICE_ATTRIBUTE_MAX __wl_declared("!cuda12.0+") = 125,
    CU_DEVICE_ATTRIBUTE_IPC_EVENT_SUPPORTED __wl_declared("cuda12.0+") = 125,
    CU_DEVICE_ATTRIBUTE_MEM_SYNC_DOMAIN_COUNT __wl_declared("cuda12.0+") = 126,
    CU_DEVICE_ATTRIBUTE_TENSOR_MAP_ACCESS_SUPPORTED __wl_declared("cuda12.0+") = 127,
    CU_DEVICE_ATTRIBUTE_HANDLE_TYPE_FABRIC_SUPPORTED __wl_declared("cuda12.3+") = 128,
    CU_DEVICE_ATTRIBUTE_UNIFIED_FUNCTION_POINTERS __wl_declared("cuda12.0+") = 129,
    CU_DEVICE_ATTRIBUTE_MAX __wl_declared("cuda12.0+ & !cuda12.1+") = 130,
    CU_DEVICE_ATTRIBUTE_NUMA_CONFIG __wl_declared("cuda12.2+") = 130,
    CU_DEVICE_ATTRIBUTE_NUMA_ID __wl_declared("cuda12.2+") = 131,
    CU_DEVICE_ATTRIBUTE_MULTICAST_SUPPORTED __wl_declared("cuda12.1+") = 132,
    CU_DEVICE_ATTRIBUTE_MAX __wl_declared("cuda12.1+ & !cuda12.2+") = 133,
    CU_DEVICE_ATTRIBUTE_MPS_ENABLED __wl_declared("cuda12.3+") = 133,
    CU_DEVICE_ATTRIBUTE_HOST_NUMA_ID __wl_declared("cuda12.2+") = 134,
    CU_DEVICE_ATTRIBUTE_MAX __wl_declared("cuda12.2+ & !cuda12.5+") = 135,
    CU_DEVICE_ATTRIBUTE_D3D12_CIG_SUPPORTED __wl_declared("cuda12.5+") = 135,
    CU_DEVICE_ATTRIBUTE_MAX __wl_declared("cuda12.5+ & !cuda12.8+") = 136,
    CU_DEVICE_ATTRIBUTE_MEM_DECOMPRESS_ALGORITHM_MASK __wl_declared("cuda12.8+") = 136,
    CU_DEVICE_ATTRIBUTE_MEM_DECOMPRESS_MAXIMUM_LENGTH __wl_declared("cuda12.8+") = 137,
    CU_DEVICE_ATTRIBUTE_VULKAN_CIG_SUPPORTED __wl_declared("cuda12.9+") = 138,
    CU_DEVICE_ATTRIBUTE_GPU_PCI_DEVICE_ID __wl_declared("cuda12.8+") = 139,
    CU_DEVICE_ATTRIBUTE_GPU_PCI_SUBSYSTEM_ID __wl_declared("cuda12.8+") = 140,
    CU_DEVICE_ATTRIBUTE_HOST_NUMA_VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED __wl_declared("cuda12.9+") = 141,
    CU_DEVICE_ATTRIBUTE_HOST_NUMA_MEMORY_POOLS_SUPPORTED __wl_declared("cuda12.9+") = 142,
    CU_DEVICE_ATTRIBUTE_HOST_NUMA_MULTINODE_IPC_SUPPORTED __wl_declared("cuda12.8+") = 143,
    CU_DEVICE_ATTRIBUTE_MAX __wl_declared("cuda12.8+ & !cuda13.0+") = 144,
    CU_DEVICE_ATTRIBUTE_HOST_MEMORY_POOLS_SUPPORTED __wl_declared("cuda13.0+") = 144,
    CU_DEVICE_ATTRIBUTE_HOST_VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED __wl_declared("cuda13.0+") = 145,
    CU_DEVICE_ATTRIBUTE_HOST_ALLOC_DMA_BUF_SUPPORTED __wl_declared("cuda13.0+") = 146,
    CU_DEVICE_ATTRIBUTE_ONLY_PARTIAL_HOST_NATIVE_ATOMIC_SUPPORTED __wl_declared("cuda13.0+") = 147,
    CU_DEVICE_ATTRIBUTE_MAX __wl_declared("cuda13.0+ & !cuda13.1+") = 148,
    CU_DEVICE_ATTRIBUTE_ATOMIC_REDUCTION_SUPPORTED __wl_declared("cuda13.1+") = 148,
    CU_DEVICE_ATTRIBUTE_MAX __wl_declared("cuda13.1+ & !cuda13.3+") = 149,
    CU_DEVICE_ATTRIBUTE_LOCALITY_DOMAIN_COUNT __wl_declared("cuda13.4+") = 149,
    CU_DEVICE_ATTRIBUTE_MAX_OVERSIZED_SHARED_MEMORY_PER_BLOCK __wl_declared("cuda13.4+") = 150,
    CU_DEVICE_ATTRIBUTE_D3D12_CIG_STREAMS_SUPPORTED __wl_declared("cuda13.3+") = 151,
    CU_DEVICE_ATTRIBUTE_DMA_BUF_MMAP_SUPPORTED __wl_declared("cuda13.3+") = 152,
    CU_DEVICE_ATTRIBUTE_LOGICAL_ENDPOINT_UNICAST_SUPPORTED __wl_declared("cuda13.3+") = 153,
    CU_DEVICE_ATTRIBUTE_LOGICAL_ENDPOINT_MULTICAST_SUPPORTED __wl_declared("cuda13.3+") = 154,
    CU_DEVICE_ATTRIBUTE_LOGICAL_ENDPOINT_COUNTED_OPS_SUPPORTED __wl_declared("cuda13.3+") = 155,
    CU_DEVICE_ATTRIBUTE_LOGICAL_ENDPOINT_UNICAST_ACCESS_ON_OWNER_DEVICE_SUPPORTED __wl_declared("cuda13.3+") = 156,
    CU_DEVICE_ATTRIBUTE_MAX __wl_declared("cuda13.3+ & !cuda13.4+") = 157,
    CU_DEVICE_ATTRIBUTE_LOCALITY_DOMAIN_MULTIPROCESSOR_COUNT __wl_declared("cuda13.4+") = 157,
    CU_DEVICE_ATTRIBUTE_LOGICAL_ENDPOINT_SUPPORTED_HANDLE_TYPES __wl_declared("cuda13.4+") = 158,
    CU_DEVICE_ATTRIBUTE_VULKAN_CIG_STREAMS_SUPPORTED __wl_declared("cuda13.5+") = 159,
    CU_DEVICE_ATTRIBUTE_TENSOR_MAP_LARGE_TENSOR_MIN_SIZE __wl_declared("cuda13.5+") = 160,
    CU_DEVICE_ATTRIBUTE_GPU_DIRECT_RDMA_WITH_LOCALIZED_MEMORY_SUPPORTED __wl_declared("cuda13.4+") = 161,
    CU_DEVICE_ATTRIBUTE_MAX __wl_declared("cuda13.4+") = 162,
};
typedef enum CUdevice_attribute_enum CUdevice_attribute;
struct CUdevprop_st {
    int maxThreadsPerBlock;
    int maxThreadsDim[3];
    int maxGridSize[3];
    int sharedMemPerBlock;
    int totalConstantMemory;
    int SIMDWidth;
    int memPitch;
    int regsPerBlock;
    int clockRate;
    int textureAlign;
};
typedef struct CUdevprop_st CUdevprop_v1;
typedef CUdevprop_v1 CUdevprop;
enum CUpointer_attribute_enum {
    CU_POINTER_ATTRIBUTE_CONTEXT = 1,
    CU_POINTER_ATTRIBUTE_MEMORY_TYPE = 2,
    CU_POINTER_ATTRIBUTE_DEVICE_POINTER = 3,
    CU_POINTER_ATTRIBUTE_HOST_POINTER = 4,
    CU_POINTER_ATTRIBUTE_P2P_TOKENS = 5,
    CU_POINTER_ATTRIBUTE_SYNC_MEMOPS = 6,
    CU_POINTER_ATTRIBUTE_BUFFER_ID = 7,
    CU_POINTER_ATTRIBUTE_IS_MANAGED = 8,
    CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL = 9,
    CU_POINTER_ATTRIBUTE_IS_LEGACY_CUDA_IPC_CAPABLE = 10,
    CU_POINTER_ATTRIBUTE_RANGE_START_ADDR = 11,
    CU_POINTER_ATTRIBUTE_RANGE_SIZE = 12,
    CU_POINTER_ATTRIBUTE_MAPPED = 13,
    CU_POINTER_ATTRIBUTE_ALLOWED_HANDLE_TYPES = 14,
    CU_POINTER_ATTRIBUTE_IS_GPU_DIRECT_RDMA_CAPABLE = 15,
    CU_POINTER_ATTRIBUTE_ACCESS_FLAGS = 16,
    CU_POINTER_ATTRIBUTE_MEMPOOL_HANDLE = 17,
    CU_POINTER_ATTRIBUTE_MAPPING_SIZE = 18,
    CU_POINTER_ATTRIBUTE_MAPPING_BASE_ADDR = 19,
    CU_POINTER_ATTRIBUTE_MEMORY_BLOCK_ID = 20,
    CU_POINTER_ATTRIBUTE_IS_HW_DECOMPRESS_CAPABLE __wl_declared("cuda12.8+") = 21,
    CU_POINTER_ATTRIBUTE_LOCALITY_DOMAIN_ORDINAL __wl_declared("cuda13.4+") = 22,
};
typedef enum CUpointer_attribute_enum CUpointer_attribute;
enum CUfunction_attribute_enum {
    CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK = 0,
    CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES = 1,
    CU_FUNC_ATTRIBUTE_CONST_SIZE_BYTES = 2,
    CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES = 3,
    CU_FUNC_ATTRIBUTE_NUM_REGS = 4,
    CU_FUNC_ATTRIBUTE_PTX_VERSION = 5,
    CU_FUNC_ATTRIBUTE_BINARY_VERSION = 6,
    CU_FUNC_ATTRIBUTE_CACHE_MODE_CA = 7,
    CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES = 8,
    CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT = 9,
    CU_FUNC_ATTRIBUTE_CLUSTER_SIZE_MUST_BE_SET = 10,
    CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_WIDTH = 11,
    CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_HEIGHT = 12,
    CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_DEPTH = 13,
    CU_FUNC_ATTRIBUTE_NON_PORTABLE_CLUSTER_SIZE_ALLOWED = 14,
    CU_FUNC_ATTRIBUTE_CLUSTER_SCHEDULING_POLICY_PREFERENCE = 15,
    CU_FUNC_ATTRIBUTE_MAX __wl_declared("!cuda13.3+") = 16,
    CU_FUNC_ATTRIBUTE_DEVICE_NODE_UPDATE_SUPPORTED __wl_declared("cuda13.3+") = 16,
    CU_FUNC_ATTRIBUTE_MAX __wl_declared("cuda13.3+ & !cuda13.4+") = 17,
    CU_FUNC_ATTRIBUTE_SHARED_MEMORY_MODE __wl_declared("cuda13.4+") = 17,
    CU_FUNC_ATTRIBUTE_MAX __wl_declared("cuda13.4+") = 18,
};
typedef enum CUfunction_attribute_enum CUfunction_attribute;
enum CUfunc_cache_enum {
    CU_FUNC_CACHE_PREFER_NONE = 0,
    CU_FUNC_CACHE_PREFER_SHARED = 1,
    CU_FUNC_CACHE_PREFER_L1 = 2,
    CU_FUNC_CACHE_PREFER_EQUAL = 3,
};
typedef enum CUfunc_cache_enum CUfunc_cache;
enum CUsharedconfig_enum {
    CU_SHARED_MEM_CONFIG_DEFAULT_BANK_SIZE = 0,
    CU_SHARED_MEM_CONFIG_FOUR_BYTE_BANK_SIZE = 1,
    CU_SHARED_MEM_CONFIG_EIGHT_BYTE_BANK_SIZE = 2,
};
typedef enum CUsharedconfig_enum CUsharedconfig;
enum CUshared_carveout_enum {
    CU_SHAREDMEM_CARVEOUT_DEFAULT = -1,
    CU_SHAREDMEM_CARVEOUT_MAX_SHARED = 100,
    CU_SHAREDMEM_CARVEOUT_MAX_L1 = 0,
};
typedef enum CUshared_carveout_enum CUshared_carveout;
enum CUmemorytype_enum {
    CU_MEMORYTYPE_HOST = 1,
    CU_MEMORYTYPE_DEVICE = 2,
    CU_MEMORYTYPE_ARRAY = 3,
    CU_MEMORYTYPE_UNIFIED = 4,
};
typedef enum CUmemorytype_enum CUmemorytype;
enum CUcomputemode_enum {
    CU_COMPUTEMODE_DEFAULT = 0,
    CU_COMPUTEMODE_PROHIBITED = 2,
    CU_COMPUTEMODE_EXCLUSIVE_PROCESS = 3,
};
typedef enum CUcomputemode_enum CUcomputemode;
enum CUmem_advise_enum {
    CU_MEM_ADVISE_SET_READ_MOSTLY = 1,
    CU_MEM_ADVISE_UNSET_READ_MOSTLY = 2,
    CU_MEM_ADVISE_SET_PREFERRED_LOCATION = 3,
    CU_MEM_ADVISE_UNSET_PREFERRED_LOCATION = 4,
    CU_MEM_ADVISE_SET_ACCESSED_BY = 5,
    CU_MEM_ADVISE_UNSET_ACCESSED_BY = 6,
};
typedef enum CUmem_advise_enum CUmem_advise;
enum CUmem_range_attribute_enum {
    CU_MEM_RANGE_ATTRIBUTE_READ_MOSTLY = 1,
    CU_MEM_RANGE_ATTRIBUTE_PREFERRED_LOCATION = 2,
    CU_MEM_RANGE_ATTRIBUTE_ACCESSED_BY = 3,
    CU_MEM_RANGE_ATTRIBUTE_LAST_PREFETCH_LOCATION = 4,
    CU_MEM_RANGE_ATTRIBUTE_PREFERRED_LOCATION_TYPE __wl_declared("cuda12.2+") = 5,
    CU_MEM_RANGE_ATTRIBUTE_PREFERRED_LOCATION_ID __wl_declared("cuda12.2+") = 6,
    CU_MEM_RANGE_ATTRIBUTE_LAST_PREFETCH_LOCATION_TYPE __wl_declared("cuda12.2+") = 7,
    CU_MEM_RANGE_ATTRIBUTE_LAST_PREFETCH_LOCATION_ID __wl_declared("cuda12.2+") = 8,
};
typedef enum CUmem_range_attribute_enum CUmem_range_attribute;
enum CUjit_option_enum {
    CU_JIT_MAX_REGISTERS = 0,
    CU_JIT_THREADS_PER_BLOCK = 1,
    CU_JIT_WALL_TIME = 2,
    CU_JIT_INFO_LOG_BUFFER = 3,
    CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES = 4,
    CU_JIT_ERROR_LOG_BUFFER = 5,
    CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES = 6,
    CU_JIT_OPTIMIZATION_LEVEL = 7,
    CU_JIT_TARGET_FROM_CUCONTEXT = 8,
    CU_JIT_TARGET = 9,
    CU_JIT_FALLBACK_STRATEGY = 10,
    CU_JIT_GENERATE_DEBUG_INFO = 11,
    CU_JIT_LOG_VERBOSE = 12,
    CU_JIT_GENERATE_LINE_INFO = 13,
    CU_JIT_CACHE_MODE = 14,
    CU_JIT_NEW_SM3X_OPT = 15,
    CU_JIT_FAST_COMPILE = 16,
    CU_JIT_GLOBAL_SYMBOL_NAMES = 17,
    CU_JIT_GLOBAL_SYMBOL_ADDRESSES = 18,
    CU_JIT_GLOBAL_SYMBOL_COUNT = 19,
    CU_JIT_LTO = 20,
    CU_JIT_FTZ = 21,
    CU_JIT_PREC_DIV = 22,
    CU_JIT_PREC_SQRT = 23,
    CU_JIT_FMA = 24,
    CU_JIT_REFERENCED_KERNEL_NAMES = 25,
    CU_JIT_REFERENCED_KERNEL_COUNT = 26,
    CU_JIT_REFERENCED_VARIABLE_NAMES = 27,
    CU_JIT_REFERENCED_VARIABLE_COUNT = 28,
    CU_JIT_OPTIMIZE_UNUSED_DEVICE_VARIABLES = 29,
    CU_JIT_NUM_OPTIONS __wl_declared("!cuda12.0+") = 30,
    CU_JIT_POSITION_INDEPENDENT_CODE __wl_declared("cuda12.0+") = 30,
    CU_JIT_NUM_OPTIONS __wl_declared("cuda12.0+ & !cuda12.3+") = 31,
    CU_JIT_MIN_CTA_PER_SM __wl_declared("cuda12.3+") = 31,
    CU_JIT_NUM_OPTIONS __wl_declared("cuda12.3+ & !cuda12.4+") = 32,
    CU_JIT_MAX_THREADS_PER_BLOCK __wl_declared("cuda12.4+") = 32,
    CU_JIT_OVERRIDE_DIRECTIVE_VALUES __wl_declared("cuda12.4+") = 33,
    CU_JIT_NUM_OPTIONS __wl_declared("cuda12.4+ & !cuda13.0+") = 34,
    CU_JIT_SPLIT_COMPILE __wl_declared("cuda13.0+") = 34,
    CU_JIT_NUM_OPTIONS __wl_declared("cuda13.0+ & !cuda13.1+") = 35,
    CU_JIT_BINARY_LOADER_THREAD_COUNT __wl_declared("cuda13.1+") = 35,
    CU_JIT_NUM_OPTIONS __wl_declared("cuda13.1+") = 36,
};
typedef enum CUjit_option_enum CUjit_option;
enum CUjit_target_enum {
    CU_TARGET_COMPUTE_20 __wl_declared("!cuda12.0+") = 20,
    CU_TARGET_COMPUTE_21 __wl_declared("!cuda12.0+") = 21,
    CU_TARGET_COMPUTE_30 = 30,
    CU_TARGET_COMPUTE_32 = 32,
    CU_TARGET_COMPUTE_35 = 35,
    CU_TARGET_COMPUTE_37 = 37,
    CU_TARGET_COMPUTE_50 = 50,
    CU_TARGET_COMPUTE_52 = 52,
    CU_TARGET_COMPUTE_53 = 53,
    CU_TARGET_COMPUTE_60 = 60,
    CU_TARGET_COMPUTE_61 = 61,
    CU_TARGET_COMPUTE_62 = 62,
    CU_TARGET_COMPUTE_70 = 70,
    CU_TARGET_COMPUTE_72 = 72,
    CU_TARGET_COMPUTE_75 = 75,
    CU_TARGET_COMPUTE_80 = 80,
    CU_TARGET_COMPUTE_86 = 86,
    CU_TARGET_COMPUTE_87 = 87,
    CU_TARGET_COMPUTE_89 = 89,
    CU_TARGET_COMPUTE_90 = 90,
    CU_TARGET_COMPUTE_100 __wl_declared("cuda12.8+") = 100,
    CU_TARGET_COMPUTE_101 __wl_declared("cuda12.8+ & !cuda13.0+") = 101,
    CU_TARGET_COMPUTE_110 __wl_declared("cuda13.0+") = 110,
    CU_TARGET_COMPUTE_103 __wl_declared("cuda12.9+") = 103,
    CU_TARGET_COMPUTE_107 __wl_declared("cuda13.4+") = 107,
    CU_TARGET_COMPUTE_120 __wl_declared("cuda12.8+") = 120,
    CU_TARGET_COMPUTE_121 __wl_declared("cuda12.9+") = 121,
    CU_TARGET_COMPUTE_90A __wl_declared("cuda12.0+") = 65626,
    CU_TARGET_COMPUTE_100A __wl_declared("cuda12.8+") = 65636,
    CU_TARGET_COMPUTE_101A __wl_declared("cuda12.8+ & !cuda13.0+") = 65637,
    CU_TARGET_COMPUTE_110A __wl_declared("cuda13.0+") = 65646,
    CU_TARGET_COMPUTE_103A __wl_declared("cuda12.9+") = 65639,
    CU_TARGET_COMPUTE_107A __wl_declared("cuda13.4+") = 65643,
    CU_TARGET_COMPUTE_120A __wl_declared("cuda12.8+") = 65656,
    CU_TARGET_COMPUTE_121A __wl_declared("cuda12.9+") = 65657,
    CU_TARGET_COMPUTE_100F __wl_declared("cuda12.9+") = 131172,
    CU_TARGET_COMPUTE_101F __wl_declared("cuda12.9+ & !cuda13.0+") = 131173,
    CU_TARGET_COMPUTE_110F __wl_declared("cuda13.0+") = 131182,
    CU_TARGET_COMPUTE_103F __wl_declared("cuda12.9+") = 131175,
    CU_TARGET_COMPUTE_107F __wl_declared("cuda13.4+") = 131179,
    CU_TARGET_COMPUTE_120F __wl_declared("cuda12.9+") = 131192,
    CU_TARGET_COMPUTE_121F __wl_declared("cuda12.9+") = 131193,
};
typedef enum CUjit_target_enum CUjit_target;
enum CUjit_fallback_enum {
    CU_PREFER_PTX = 0,
    CU_PREFER_BINARY = 1,
};
typedef enum CUjit_fallback_enum CUjit_fallback;
enum CUjit_cacheMode_enum {
    CU_JIT_CACHE_OPTION_NONE = 0,
    CU_JIT_CACHE_OPTION_CG = 1,
    CU_JIT_CACHE_OPTION_CA = 2,
};
typedef enum CUjit_cacheMode_enum CUjit_cacheMode;
enum CUjitInputType_enum {
    CU_JIT_INPUT_CUBIN = 0,
    CU_JIT_INPUT_PTX = 1,
    CU_JIT_INPUT_FATBINARY = 2,
    CU_JIT_INPUT_OBJECT = 3,
    CU_JIT_INPUT_LIBRARY = 4,
    CU_JIT_INPUT_NVVM = 5,
    CU_JIT_NUM_INPUT_TYPES = 6,
};
typedef enum CUjitInputType_enum CUjitInputType;
typedef struct CUlinkState_st *CUlinkState;
enum CUgraphicsRegisterFlags_enum {
    CU_GRAPHICS_REGISTER_FLAGS_NONE = 0,
    CU_GRAPHICS_REGISTER_FLAGS_READ_ONLY = 1,
    CU_GRAPHICS_REGISTER_FLAGS_WRITE_DISCARD = 2,
    CU_GRAPHICS_REGISTER_FLAGS_SURFACE_LDST = 4,
    CU_GRAPHICS_REGISTER_FLAGS_TEXTURE_GATHER = 8,
};
typedef enum CUgraphicsRegisterFlags_enum CUgraphicsRegisterFlags;
enum CUgraphicsMapResourceFlags_enum {
    CU_GRAPHICS_MAP_RESOURCE_FLAGS_NONE = 0,
    CU_GRAPHICS_MAP_RESOURCE_FLAGS_READ_ONLY = 1,
    CU_GRAPHICS_MAP_RESOURCE_FLAGS_WRITE_DISCARD = 2,
};
typedef enum CUgraphicsMapResourceFlags_enum CUgraphicsMapResourceFlags;
enum CUarray_cubemap_face_enum {
    CU_CUBEMAP_FACE_POSITIVE_X = 0,
    CU_CUBEMAP_FACE_NEGATIVE_X = 1,
    CU_CUBEMAP_FACE_POSITIVE_Y = 2,
    CU_CUBEMAP_FACE_NEGATIVE_Y = 3,
    CU_CUBEMAP_FACE_POSITIVE_Z = 4,
    CU_CUBEMAP_FACE_NEGATIVE_Z = 5,
};
typedef enum CUarray_cubemap_face_enum CUarray_cubemap_face;
enum CUlimit_enum {
    CU_LIMIT_STACK_SIZE = 0,
    CU_LIMIT_PRINTF_FIFO_SIZE = 1,
    CU_LIMIT_MALLOC_HEAP_SIZE = 2,
    CU_LIMIT_DEV_RUNTIME_SYNC_DEPTH = 3,
    CU_LIMIT_DEV_RUNTIME_PENDING_LAUNCH_COUNT = 4,
    CU_LIMIT_MAX_L2_FETCH_GRANULARITY = 5,
    CU_LIMIT_PERSISTING_L2_CACHE_SIZE = 6,
    CU_LIMIT_MAX __wl_declared("!cuda12.5+") = 7,
    CU_LIMIT_SHMEM_SIZE __wl_declared("cuda12.5+") = 7,
    CU_LIMIT_CIG_ENABLED __wl_declared("cuda12.5+") = 8,
    CU_LIMIT_CIG_SHMEM_FALLBACK_ENABLED __wl_declared("cuda12.5+") = 9,
    CU_LIMIT_MAX __wl_declared("cuda12.5+ & !cuda13.4+") = 10,
    CU_LIMIT_PER_BLOCK_MEMORY_SIZE __wl_declared("cuda13.4+") = 10,
    CU_LIMIT_MAX __wl_declared("cuda13.4+") = 11,
};
typedef enum CUlimit_enum CUlimit;
enum CUresourcetype_enum {
    CU_RESOURCE_TYPE_ARRAY = 0,
    CU_RESOURCE_TYPE_MIPMAPPED_ARRAY = 1,
    CU_RESOURCE_TYPE_LINEAR = 2,
    CU_RESOURCE_TYPE_PITCH2D = 3,
};
typedef enum CUresourcetype_enum CUresourcetype;
typedef void (*CUhostFn)(void *);
enum CUaccessProperty_enum {
    CU_ACCESS_PROPERTY_NORMAL = 0,
    CU_ACCESS_PROPERTY_STREAMING = 1,
    CU_ACCESS_PROPERTY_PERSISTING = 2,
};
typedef enum CUaccessProperty_enum CUaccessProperty;
struct CUaccessPolicyWindow_st {
    void *base_ptr;
    unsigned long num_bytes;
    float hitRatio;
    CUaccessProperty hitProp;
    CUaccessProperty missProp;
};
typedef struct CUaccessPolicyWindow_st CUaccessPolicyWindow_v1;
typedef CUaccessPolicyWindow_v1 CUaccessPolicyWindow;
struct CUDA_KERNEL_NODE_PARAMS_st {
    CUfunction func;
    unsigned gridDimX;
    unsigned gridDimY;
    unsigned gridDimZ;
    unsigned blockDimX;
    unsigned blockDimY;
    unsigned blockDimZ;
    unsigned sharedMemBytes;
    void **kernelParams;
    void **extra;
};
typedef struct CUDA_KERNEL_NODE_PARAMS_st CUDA_KERNEL_NODE_PARAMS_v1;
__wl_declared("!cuda12.0+") typedef CUDA_KERNEL_NODE_PARAMS_v1 CUDA_KERNEL_NODE_PARAMS;
struct __wl_declared("cuda12.0+") CUDA_KERNEL_NODE_PARAMS_v2_st {
    CUfunction func;
    unsigned gridDimX;
    unsigned gridDimY;
    unsigned gridDimZ;
    unsigned blockDimX;
    unsigned blockDimY;
    unsigned blockDimZ;
    unsigned sharedMemBytes;
    void **kernelParams;
    void **extra;
    CUkernel kern;
    CUcontext ctx;
};
__wl_declared("cuda12.0+") typedef struct CUDA_KERNEL_NODE_PARAMS_v2_st CUDA_KERNEL_NODE_PARAMS_v2;
__wl_declared("cuda12.0+") typedef CUDA_KERNEL_NODE_PARAMS_v2 CUDA_KERNEL_NODE_PARAMS;
struct __wl_declared("cuda12.2+") CUDA_KERNEL_NODE_PARAMS_v3_st {
    CUfunction func;
    unsigned gridDimX;
    unsigned gridDimY;
    unsigned gridDimZ;
    unsigned blockDimX;
    unsigned blockDimY;
    unsigned blockDimZ;
    unsigned sharedMemBytes;
    void **kernelParams;
    void **extra;
    CUkernel kern;
    CUcontext ctx;
};
__wl_declared("cuda12.2+") typedef struct CUDA_KERNEL_NODE_PARAMS_v3_st CUDA_KERNEL_NODE_PARAMS_v3;
struct CUDA_MEMSET_NODE_PARAMS_st {
    CUdeviceptr dst;
    unsigned long pitch;
    unsigned value;
    unsigned elementSize;
    unsigned long width;
    unsigned long height;
};
typedef struct CUDA_MEMSET_NODE_PARAMS_st CUDA_MEMSET_NODE_PARAMS_v1;
typedef CUDA_MEMSET_NODE_PARAMS_v1 CUDA_MEMSET_NODE_PARAMS;
struct __wl_declared("cuda12.2+") CUDA_MEMSET_NODE_PARAMS_v2_st {
    CUdeviceptr dst;
    unsigned long pitch;
    unsigned value;
    unsigned elementSize;
    unsigned long width;
    unsigned long height;
    CUcontext ctx;
};
__wl_declared("cuda12.2+") typedef struct CUDA_MEMSET_NODE_PARAMS_v2_st CUDA_MEMSET_NODE_PARAMS_v2;
struct CUDA_HOST_NODE_PARAMS_st {
    CUhostFn fn;
    void *userData;
};
typedef struct CUDA_HOST_NODE_PARAMS_st CUDA_HOST_NODE_PARAMS_v1;
typedef CUDA_HOST_NODE_PARAMS_v1 CUDA_HOST_NODE_PARAMS;
struct __wl_declared("cuda12.2+") CUDA_HOST_NODE_PARAMS_v2_st {
    CUhostFn fn;
    void *userData;
    __wl_declared("cuda13.2+") unsigned syncMode;
    union __wl_declared("cuda13.4+") {
        CUcontext ctx;
        CUgreenCtx gCtx;
    };
};
__wl_declared("cuda12.2+") typedef struct CUDA_HOST_NODE_PARAMS_v2_st CUDA_HOST_NODE_PARAMS_v2;
enum __wl_declared("cuda12.3+") CUgraphConditionalNodeType_enum {
    CU_GRAPH_COND_TYPE_IF __wl_declared("cuda12.3+") = 0,
    CU_GRAPH_COND_TYPE_WHILE __wl_declared("cuda12.3+") = 1,
    CU_GRAPH_COND_TYPE_SWITCH __wl_declared("cuda12.8+") = 2,
};
__wl_declared("cuda12.3+") typedef enum CUgraphConditionalNodeType_enum CUgraphConditionalNodeType;
struct __wl_declared("cuda12.3+") CUDA_CONDITIONAL_NODE_PARAMS {
    CUgraphConditionalHandle handle;
    CUgraphConditionalNodeType type;
    unsigned size;
    CUgraph *phGraph_out;
    CUcontext ctx;
};
__wl_declared("cuda12.3+") typedef struct CUDA_CONDITIONAL_NODE_PARAMS CUDA_CONDITIONAL_NODE_PARAMS;
enum CUgraphNodeType_enum {
    CU_GRAPH_NODE_TYPE_KERNEL = 0,
    CU_GRAPH_NODE_TYPE_MEMCPY = 1,
    CU_GRAPH_NODE_TYPE_MEMSET = 2,
    CU_GRAPH_NODE_TYPE_HOST = 3,
    CU_GRAPH_NODE_TYPE_GRAPH = 4,
    CU_GRAPH_NODE_TYPE_EMPTY = 5,
    CU_GRAPH_NODE_TYPE_WAIT_EVENT = 6,
    CU_GRAPH_NODE_TYPE_EVENT_RECORD = 7,
    CU_GRAPH_NODE_TYPE_EXT_SEMAS_SIGNAL = 8,
    CU_GRAPH_NODE_TYPE_EXT_SEMAS_WAIT = 9,
    CU_GRAPH_NODE_TYPE_MEM_ALLOC = 10,
    CU_GRAPH_NODE_TYPE_MEM_FREE = 11,
    CU_GRAPH_NODE_TYPE_BATCH_MEM_OP = 12,
    CU_GRAPH_NODE_TYPE_CONDITIONAL __wl_declared("cuda12.3+") = 13,
    CU_GRAPH_NODE_TYPE_MEMCPY_BATCH __wl_declared("cuda13.5+") = 14,
    CU_GRAPH_NODE_TYPE_RESERVED_16 __wl_declared("cuda13.3+") = 16,
    CU_GRAPH_NODE_TYPE_EXTERNAL_ENGINE __wl_declared("cuda13.5+") = 17,
    CU_GRAPH_NODE_TYPE_FABRIC_CPY_BATCH __wl_declared("cuda13.5+") = 18,
};
typedef enum CUgraphNodeType_enum CUgraphNodeType;
enum __wl_declared("cuda12.3+") CUgraphDependencyType_enum {
    CU_GRAPH_DEPENDENCY_TYPE_DEFAULT __wl_declared("cuda12.3+") = 0,
    CU_GRAPH_DEPENDENCY_TYPE_PROGRAMMATIC __wl_declared("cuda12.3+") = 1,
};
__wl_declared("cuda12.3+") typedef enum CUgraphDependencyType_enum CUgraphDependencyType;
struct __wl_declared("cuda12.3+") CUgraphEdgeData_st {
    unsigned char from_port;
    unsigned char to_port;
    unsigned char type;
    unsigned char reserved[5];
};
__wl_declared("cuda12.3+") typedef struct CUgraphEdgeData_st CUgraphEdgeData;
enum __wl_declared("cuda12.0+") CUgraphInstantiateResult_enum {
    CUDA_GRAPH_INSTANTIATE_SUCCESS __wl_declared("cuda12.0+") = 0,
    CUDA_GRAPH_INSTANTIATE_ERROR __wl_declared("cuda12.0+") = 1,
    CUDA_GRAPH_INSTANTIATE_INVALID_STRUCTURE __wl_declared("cuda12.0+") = 2,
    CUDA_GRAPH_INSTANTIATE_NODE_OPERATION_NOT_SUPPORTED __wl_declared("cuda12.0+") = 3,
    CUDA_GRAPH_INSTANTIATE_MULTIPLE_CTXS_NOT_SUPPORTED __wl_declared("cuda12.0+") = 4,
    CUDA_GRAPH_INSTANTIATE_CONDITIONAL_HANDLE_UNUSED __wl_declared("cuda12.8+") = 5,
};
__wl_declared("cuda12.0+") typedef enum CUgraphInstantiateResult_enum CUgraphInstantiateResult;
struct __wl_declared("cuda12.0+") CUDA_GRAPH_INSTANTIATE_PARAMS_st {
    cuuint64_t flags;
    CUstream hUploadStream;
    CUgraphNode hErrNode_out;
    CUgraphInstantiateResult result_out;
};
__wl_declared("cuda12.0+") typedef struct CUDA_GRAPH_INSTANTIATE_PARAMS_st CUDA_GRAPH_INSTANTIATE_PARAMS;
enum CUsynchronizationPolicy_enum {
    CU_SYNC_POLICY_AUTO = 1,
    CU_SYNC_POLICY_SPIN = 2,
    CU_SYNC_POLICY_YIELD = 3,
    CU_SYNC_POLICY_BLOCKING_SYNC = 4,
};
typedef enum CUsynchronizationPolicy_enum CUsynchronizationPolicy;
enum CUclusterSchedulingPolicy_enum {
    CU_CLUSTER_SCHEDULING_POLICY_DEFAULT = 0,
    CU_CLUSTER_SCHEDULING_POLICY_SPREAD = 1,
    CU_CLUSTER_SCHEDULING_POLICY_LOAD_BALANCING = 2,
    CU_CLUSTER_SCHEDULING_POLICY_RUBIN_DSMEM_LOCALITY __wl_declared("cuda13.4+") = 3,
};
typedef enum CUclusterSchedulingPolicy_enum CUclusterSchedulingPolicy;
enum __wl_declared("cuda12.0+") CUlaunchMemSyncDomain_enum {
    CU_LAUNCH_MEM_SYNC_DOMAIN_DEFAULT __wl_declared("cuda12.0+") = 0,
    CU_LAUNCH_MEM_SYNC_DOMAIN_REMOTE __wl_declared("cuda12.0+") = 1,
};
__wl_declared("cuda12.0+") typedef enum CUlaunchMemSyncDomain_enum CUlaunchMemSyncDomain;
struct __wl_declared("cuda12.0+") CUlaunchMemSyncDomainMap_st {
    unsigned char default_;
    unsigned char remote;
};
__wl_declared("cuda12.0+") typedef struct CUlaunchMemSyncDomainMap_st CUlaunchMemSyncDomainMap;
enum __wl_declared("cuda13.2+") CUlaunchAttributePortableClusterMode_enum {
    CU_LAUNCH_PORTABLE_CLUSTER_MODE_DEFAULT __wl_declared("cuda13.2+") = 0,
    CU_LAUNCH_PORTABLE_CLUSTER_MODE_REQUIRE_PORTABLE __wl_declared("cuda13.2+") = 1,
    CU_LAUNCH_PORTABLE_CLUSTER_MODE_ALLOW_NON_PORTABLE __wl_declared("cuda13.2+") = 2,
};
__wl_declared("cuda13.2+") typedef enum CUlaunchAttributePortableClusterMode_enum CUlaunchAttributePortableClusterMode;
enum __wl_declared("cuda13.2+") CUsharedMemoryMode_enum {
    CU_SHARED_MEMORY_MODE_DEFAULT __wl_declared("cuda13.2+") = 0,
    CU_SHARED_MEMORY_MODE_REQUIRE_PORTABLE __wl_declared("cuda13.2+") = 1,
    CU_SHARED_MEMORY_MODE_ALLOW_NON_PORTABLE __wl_declared("cuda13.2+") = 2,
    CU_SHARED_MEMORY_MODE_ALLOW_OVERSIZED_SHARED_MEMORY __wl_declared("cuda13.4+") = 3,
    CU_SHARED_MEMORY_MODE_PREFER_OVERSIZED_SHARED_MEMORY __wl_declared("cuda13.4+") = 4,
};
__wl_declared("cuda13.2+") typedef enum CUsharedMemoryMode_enum CUsharedMemoryMode;
enum CUlaunchAttributeID_enum {
    CU_LAUNCH_ATTRIBUTE_IGNORE = 0,
    CU_LAUNCH_ATTRIBUTE_ACCESS_POLICY_WINDOW = 1,
    CU_LAUNCH_ATTRIBUTE_COOPERATIVE = 2,
    CU_LAUNCH_ATTRIBUTE_SYNCHRONIZATION_POLICY = 3,
    CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION = 4,
    CU_LAUNCH_ATTRIBUTE_CLUSTER_SCHEDULING_POLICY_PREFERENCE = 5,
    CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION = 6,
    CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_EVENT = 7,
    CU_LAUNCH_ATTRIBUTE_PRIORITY = 8,
    CU_LAUNCH_ATTRIBUTE_MEM_SYNC_DOMAIN_MAP __wl_declared("cuda12.0+") = 9,
    CU_LAUNCH_ATTRIBUTE_MEM_SYNC_DOMAIN __wl_declared("cuda12.0+") = 10,
    CU_LAUNCH_ATTRIBUTE_PREFERRED_CLUSTER_DIMENSION __wl_declared("cuda12.8+") = 11,
    CU_LAUNCH_ATTRIBUTE_LAUNCH_COMPLETION_EVENT __wl_declared("cuda12.3+") = 12,
    CU_LAUNCH_ATTRIBUTE_DEVICE_UPDATABLE_KERNEL_NODE __wl_declared("cuda12.4+") = 13,
    CU_LAUNCH_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT __wl_declared("cuda12.5+") = 14,
    CU_LAUNCH_ATTRIBUTE_NVLINK_UTIL_CENTRIC_SCHEDULING __wl_declared("cuda13.0+") = 16,
    CU_LAUNCH_ATTRIBUTE_PORTABLE_CLUSTER_SIZE_MODE __wl_declared("cuda13.2+") = 17,
    CU_LAUNCH_ATTRIBUTE_SHARED_MEMORY_MODE __wl_declared("cuda13.2+") = 18,
};
typedef enum CUlaunchAttributeID_enum CUlaunchAttributeID;
union CUlaunchAttributeValue_union {
    char pad[64];
    CUaccessPolicyWindow accessPolicyWindow;
    int cooperative;
    CUsynchronizationPolicy syncPolicy;
    struct {
        unsigned x;
        unsigned y;
        unsigned z;
    } clusterDim;
    CUclusterSchedulingPolicy clusterSchedulingPolicyPreference;
    int programmaticStreamSerializationAllowed;
    struct {
        CUevent event;
        int flags;
        int triggerAtBlockStart;
    } programmaticEvent;
    __wl_declared("cuda12.3+") struct {
        CUevent event;
        int flags;
    } launchCompletionEvent;
    int priority;
    __wl_declared("cuda12.0+") CUlaunchMemSyncDomainMap memSyncDomainMap;
    __wl_declared("cuda12.0+") CUlaunchMemSyncDomain memSyncDomain;
    __wl_declared("cuda12.8+") struct {
        unsigned x;
        unsigned y;
        unsigned z;
    } preferredClusterDim;
    __wl_declared("cuda12.4+") struct {
        int deviceUpdatable;
        CUgraphDeviceNode devNode;
    } deviceUpdatableKernelNode;
    __wl_declared("cuda12.5+") unsigned sharedMemCarveout;
    __wl_declared("cuda13.0+") unsigned nvlinkUtilCentricScheduling;
    __wl_declared("cuda13.2+") CUlaunchAttributePortableClusterMode portableClusterSizeMode;
    __wl_declared("cuda13.2+") CUsharedMemoryMode sharedMemoryMode;
};
typedef union CUlaunchAttributeValue_union CUlaunchAttributeValue;
struct CUlaunchAttribute_st {
    CUlaunchAttributeID id;
    char pad[8 - sizeof(CUlaunchAttributeID)];
    CUlaunchAttributeValue value;
};
typedef struct CUlaunchAttribute_st CUlaunchAttribute;
struct CUlaunchConfig_st {
    unsigned gridDimX;
    unsigned gridDimY;
    unsigned gridDimZ;
    unsigned blockDimX;
    unsigned blockDimY;
    unsigned blockDimZ;
    unsigned sharedMemBytes;
    CUstream hStream;
    CUlaunchAttribute *attrs;
    unsigned numAttrs;
};
typedef struct CUlaunchConfig_st CUlaunchConfig;
typedef CUlaunchAttributeID CUkernelNodeAttrID;
typedef CUlaunchAttributeValue CUkernelNodeAttrValue_v1;
typedef CUkernelNodeAttrValue_v1 CUkernelNodeAttrValue;
enum CUstreamCaptureStatus_enum {
    CU_STREAM_CAPTURE_STATUS_NONE = 0,
    CU_STREAM_CAPTURE_STATUS_ACTIVE = 1,
    CU_STREAM_CAPTURE_STATUS_INVALIDATED = 2,
};
typedef enum CUstreamCaptureStatus_enum CUstreamCaptureStatus;
enum CUstreamCaptureMode_enum {
    CU_STREAM_CAPTURE_MODE_GLOBAL = 0,
    CU_STREAM_CAPTURE_MODE_THREAD_LOCAL = 1,
    CU_STREAM_CAPTURE_MODE_RELAXED = 2,
};
typedef enum CUstreamCaptureMode_enum CUstreamCaptureMode;
typedef CUlaunchAttributeID CUstreamAttrID;
typedef CUlaunchAttributeValue CUstreamAttrValue_v1;
typedef CUstreamAttrValue_v1 CUstreamAttrValue;
enum CUdriverProcAddress_flags_enum {
    CU_GET_PROC_ADDRESS_DEFAULT = 0,
    CU_GET_PROC_ADDRESS_LEGACY_STREAM = 1,
    CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM = 2,
};
typedef enum CUdriverProcAddress_flags_enum CUdriverProcAddress_flags;
enum __wl_declared("cuda12.0+") CUdriverProcAddressQueryResult_enum {
    CU_GET_PROC_ADDRESS_SUCCESS __wl_declared("cuda12.0+") = 0,
    CU_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND __wl_declared("cuda12.0+") = 1,
    CU_GET_PROC_ADDRESS_VERSION_NOT_SUFFICIENT __wl_declared("cuda12.0+") = 2,
};
__wl_declared("cuda12.0+") typedef enum CUdriverProcAddressQueryResult_enum CUdriverProcAddressQueryResult;
enum CUexecAffinityType_enum {
    CU_EXEC_AFFINITY_TYPE_SM_COUNT = 0,
    CU_EXEC_AFFINITY_TYPE_MAX = 1,
};
typedef enum CUexecAffinityType_enum CUexecAffinityType;
struct CUexecAffinitySmCount_st {
    unsigned val;
};
typedef struct CUexecAffinitySmCount_st CUexecAffinitySmCount_v1;
typedef CUexecAffinitySmCount_v1 CUexecAffinitySmCount;
struct CUexecAffinityParam_st {
    CUexecAffinityType type;
    union {
        CUexecAffinitySmCount smCount;
    } param;
};
typedef struct CUexecAffinityParam_st CUexecAffinityParam_v1;
typedef CUexecAffinityParam_v1 CUexecAffinityParam;
enum __wl_declared("cuda12.5+") CUcigDataType_enum {
    CIG_DATA_TYPE_D3D12_COMMAND_QUEUE __wl_declared("cuda12.5+") = 1,
    CIG_DATA_TYPE_NV_BLOB __wl_declared("cuda12.9+") = 2,
};
__wl_declared("cuda12.5+") typedef enum CUcigDataType_enum CUcigDataType;
struct __wl_declared("cuda12.5+") CUctxCigParam_st {
    CUcigDataType sharedDataType;
    void *sharedData;
};
__wl_declared("cuda12.5+") typedef struct CUctxCigParam_st CUctxCigParam;
struct __wl_declared("cuda12.5+") CUctxCreateParams_st {
    CUexecAffinityParam *execAffinityParams;
    int numExecAffinityParams;
    CUctxCigParam *cigParams;
};
__wl_declared("cuda12.5+") typedef struct CUctxCreateParams_st CUctxCreateParams;
enum __wl_declared("cuda13.2+") CUstreamCigDataType_enum {
    STREAM_CIG_DATA_TYPE_D3D12_COMMAND_LIST __wl_declared("cuda13.2+") = 1,
    STREAM_CIG_DATA_TYPE_VULKAN_COMMAND_BUFFER_HANDLE_NV __wl_declared("cuda13.5+") = 2,
};
__wl_declared("cuda13.2+") typedef enum CUstreamCigDataType_enum CUstreamCigDataType;
struct __wl_declared("cuda13.2+") CUstreamCigParam_st {
    CUstreamCigDataType streamSharedDataType;
    void *streamSharedData;
};
__wl_declared("cuda13.2+") typedef struct CUstreamCigParam_st CUstreamCigParam;
struct __wl_declared("cuda13.2+") CUstreamCigCaptureParams_st {
    CUstreamCigParam *streamCigParams;
};
__wl_declared("cuda13.2+") typedef struct CUstreamCigCaptureParams_st CUstreamCigCaptureParams;
enum __wl_declared("cuda12.0+") CUlibraryOption_enum {
    CU_LIBRARY_HOST_UNIVERSAL_FUNCTION_AND_DATA_TABLE __wl_declared("cuda12.0+") = 0,
    CU_LIBRARY_BINARY_IS_PRESERVED __wl_declared("cuda12.0+") = 1,
    CU_LIBRARY_NUM_OPTIONS __wl_declared("cuda12.0+") = 2,
};
__wl_declared("cuda12.0+") typedef enum CUlibraryOption_enum CUlibraryOption;
struct __wl_declared("cuda12.0+") CUlibraryHostUniversalFunctionAndDataTable_st {
    void *functionTable;
    unsigned long functionWindowSize;
    void *dataTable;
    unsigned long dataWindowSize;
};
__wl_declared("cuda12.0+") typedef struct CUlibraryHostUniversalFunctionAndDataTable_st CUlibraryHostUniversalFunctionAndDataTable;
enum cudaError_enum {
    CUDA_SUCCESS = 0,
    CUDA_ERROR_INVALID_VALUE = 1,
    CUDA_ERROR_OUT_OF_MEMORY = 2,
    CUDA_ERROR_NOT_INITIALIZED = 3,
    CUDA_ERROR_DEINITIALIZED = 4,
    CUDA_ERROR_PROFILER_DISABLED = 5,
    CUDA_ERROR_PROFILER_NOT_INITIALIZED = 6,
    CUDA_ERROR_PROFILER_ALREADY_STARTED = 7,
    CUDA_ERROR_PROFILER_ALREADY_STOPPED = 8,
    CUDA_ERROR_STUB_LIBRARY = 34,
    CUDA_ERROR_CALL_REQUIRES_NEWER_DRIVER __wl_declared("cuda13.0+") = 36,
    CUDA_ERROR_DEVICE_UNAVAILABLE = 46,
    CUDA_ERROR_MULTICAST_RESOURCE_FULL __wl_declared("cuda13.4+") = 47,
    CUDA_ERROR_NO_DEVICE = 100,
    CUDA_ERROR_INVALID_DEVICE = 101,
    CUDA_ERROR_DEVICE_NOT_LICENSED = 102,
    CUDA_ERROR_INVALID_IMAGE = 200,
    CUDA_ERROR_INVALID_CONTEXT = 201,
    CUDA_ERROR_CONTEXT_ALREADY_CURRENT = 202,
    CUDA_ERROR_MAP_FAILED = 205,
    CUDA_ERROR_UNMAP_FAILED = 206,
    CUDA_ERROR_ARRAY_IS_MAPPED = 207,
    CUDA_ERROR_ALREADY_MAPPED = 208,
    CUDA_ERROR_NO_BINARY_FOR_GPU = 209,
    CUDA_ERROR_ALREADY_ACQUIRED = 210,
    CUDA_ERROR_NOT_MAPPED = 211,
    CUDA_ERROR_NOT_MAPPED_AS_ARRAY = 212,
    CUDA_ERROR_NOT_MAPPED_AS_POINTER = 213,
    CUDA_ERROR_ECC_UNCORRECTABLE = 214,
    CUDA_ERROR_UNSUPPORTED_LIMIT = 215,
    CUDA_ERROR_CONTEXT_ALREADY_IN_USE = 216,
    CUDA_ERROR_PEER_ACCESS_UNSUPPORTED = 217,
    CUDA_ERROR_INVALID_PTX = 218,
    CUDA_ERROR_INVALID_GRAPHICS_CONTEXT = 219,
    CUDA_ERROR_NVLINK_UNCORRECTABLE = 220,
    CUDA_ERROR_JIT_COMPILER_NOT_FOUND = 221,
    CUDA_ERROR_UNSUPPORTED_PTX_VERSION = 222,
    CUDA_ERROR_JIT_COMPILATION_DISABLED = 223,
    CUDA_ERROR_UNSUPPORTED_EXEC_AFFINITY = 224,
    CUDA_ERROR_UNSUPPORTED_DEVSIDE_SYNC __wl_declared("cuda12.1+") = 225,
    CUDA_ERROR_CONTAINED __wl_declared("cuda12.8+") = 226,
    CUDA_ERROR_INSUFFICIENT_LOADER_VERSION __wl_declared("cuda13.4+") = 227,
    CUDA_ERROR_INVALID_SOURCE = 300,
    CUDA_ERROR_FILE_NOT_FOUND = 301,
    CUDA_ERROR_SHARED_OBJECT_SYMBOL_NOT_FOUND = 302,
    CUDA_ERROR_SHARED_OBJECT_INIT_FAILED = 303,
    CUDA_ERROR_OPERATING_SYSTEM = 304,
    CUDA_ERROR_INVALID_HANDLE = 400,
    CUDA_ERROR_ILLEGAL_STATE = 401,
    CUDA_ERROR_LOSSY_QUERY __wl_declared("cuda12.3+") = 402,
    CUDA_ERROR_NOT_FOUND = 500,
    CUDA_ERROR_NOT_READY = 600,
    CUDA_ERROR_ILLEGAL_ADDRESS = 700,
    CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES = 701,
    CUDA_ERROR_LAUNCH_TIMEOUT = 702,
    CUDA_ERROR_LAUNCH_INCOMPATIBLE_TEXTURING = 703,
    CUDA_ERROR_PEER_ACCESS_ALREADY_ENABLED = 704,
    CUDA_ERROR_PEER_ACCESS_NOT_ENABLED = 705,
    CUDA_ERROR_PRIMARY_CONTEXT_ACTIVE = 708,
    CUDA_ERROR_CONTEXT_IS_DESTROYED = 709,
    CUDA_ERROR_ASSERT = 710,
    CUDA_ERROR_TOO_MANY_PEERS = 711,
    CUDA_ERROR_HOST_MEMORY_ALREADY_REGISTERED = 712,
    CUDA_ERROR_HOST_MEMORY_NOT_REGISTERED = 713,
    CUDA_ERROR_HARDWARE_STACK_ERROR = 714,
    CUDA_ERROR_ILLEGAL_INSTRUCTION = 715,
    CUDA_ERROR_MISALIGNED_ADDRESS = 716,
    CUDA_ERROR_INVALID_ADDRESS_SPACE = 717,
    CUDA_ERROR_INVALID_PC = 718,
    CUDA_ERROR_LAUNCH_FAILED = 719,
    CUDA_ERROR_COOPERATIVE_LAUNCH_TOO_LARGE = 720,
    CUDA_ERROR_TENSOR_MEMORY_LEAK __wl_declared("cuda12.8+") = 721,
    CUDA_ERROR_NOT_PERMITTED = 800,
    CUDA_ERROR_NOT_SUPPORTED = 801,
    CUDA_ERROR_SYSTEM_NOT_READY = 802,
    CUDA_ERROR_SYSTEM_DRIVER_MISMATCH = 803,
    CUDA_ERROR_COMPAT_NOT_SUPPORTED_ON_DEVICE = 804,
    CUDA_ERROR_MPS_CONNECTION_FAILED = 805,
    CUDA_ERROR_MPS_RPC_FAILURE = 806,
    CUDA_ERROR_MPS_SERVER_NOT_READY = 807,
    CUDA_ERROR_MPS_MAX_CLIENTS_REACHED = 808,
    CUDA_ERROR_MPS_MAX_CONNECTIONS_REACHED = 809,
    CUDA_ERROR_MPS_CLIENT_TERMINATED = 810,
    CUDA_ERROR_CDP_NOT_SUPPORTED __wl_declared("cuda12.0+") = 811,
    CUDA_ERROR_CDP_VERSION_MISMATCH __wl_declared("cuda12.0+") = 812,
    CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED = 900,
    CUDA_ERROR_STREAM_CAPTURE_INVALIDATED = 901,
    CUDA_ERROR_STREAM_CAPTURE_MERGE = 902,
    CUDA_ERROR_STREAM_CAPTURE_UNMATCHED = 903,
    CUDA_ERROR_STREAM_CAPTURE_UNJOINED = 904,
    CUDA_ERROR_STREAM_CAPTURE_ISOLATION = 905,
    CUDA_ERROR_STREAM_CAPTURE_IMPLICIT = 906,
    CUDA_ERROR_CAPTURED_EVENT = 907,
    CUDA_ERROR_STREAM_CAPTURE_WRONG_THREAD = 908,
    CUDA_ERROR_TIMEOUT = 909,
    CUDA_ERROR_GRAPH_EXEC_UPDATE_FAILURE = 910,
    CUDA_ERROR_EXTERNAL_DEVICE = 911,
    CUDA_ERROR_INVALID_CLUSTER_SIZE = 912,
    CUDA_ERROR_FUNCTION_NOT_LOADED __wl_declared("cuda12.4+") = 913,
    CUDA_ERROR_INVALID_RESOURCE_TYPE __wl_declared("cuda12.4+") = 914,
    CUDA_ERROR_INVALID_RESOURCE_CONFIGURATION __wl_declared("cuda12.4+") = 915,
    CUDA_ERROR_KEY_ROTATION __wl_declared("cuda12.8+") = 916,
    CUDA_ERROR_STREAM_DETACHED __wl_declared("cuda13.1+") = 917,
    CUDA_ERROR_GRAPH_RECAPTURE_FAILURE __wl_declared("cuda13.3+") = 918,
    CUDA_ERROR_FABRIC_NOT_READY __wl_declared("cuda13.4+") = 919,
    CUDA_ERROR_UNKNOWN = 999,
};
typedef enum cudaError_enum CUresult;
enum CUdevice_P2PAttribute_enum {
    CU_DEVICE_P2P_ATTRIBUTE_PERFORMANCE_RANK = 1,
    CU_DEVICE_P2P_ATTRIBUTE_ACCESS_SUPPORTED = 2,
    CU_DEVICE_P2P_ATTRIBUTE_NATIVE_ATOMIC_SUPPORTED = 3,
    CU_DEVICE_P2P_ATTRIBUTE_ACCESS_ACCESS_SUPPORTED = 4,
    CU_DEVICE_P2P_ATTRIBUTE_CUDA_ARRAY_ACCESS_SUPPORTED = 4,
    CU_DEVICE_P2P_ATTRIBUTE_ONLY_PARTIAL_NATIVE_ATOMIC_SUPPORTED __wl_declared("cuda13.0+") = 5,
};
typedef enum CUdevice_P2PAttribute_enum CUdevice_P2PAttribute;
typedef void (*CUstreamCallback)(CUstream, CUresult, void *);
typedef unsigned long (*CUoccupancyB2DSize)(int);
struct CUDA_MEMCPY2D_st {
    unsigned long srcXInBytes;
    unsigned long srcY;
    CUmemorytype srcMemoryType;
    const void *srcHost;
    CUdeviceptr srcDevice;
    CUarray srcArray;
    unsigned long srcPitch;
    unsigned long dstXInBytes;
    unsigned long dstY;
    CUmemorytype dstMemoryType;
    void *dstHost;
    CUdeviceptr dstDevice;
    CUarray dstArray;
    unsigned long dstPitch;
    unsigned long WidthInBytes;
    unsigned long Height;
};
typedef struct CUDA_MEMCPY2D_st CUDA_MEMCPY2D_v2;
typedef CUDA_MEMCPY2D_v2 CUDA_MEMCPY2D;
struct CUDA_MEMCPY3D_st {
    unsigned long srcXInBytes;
    unsigned long srcY;
    unsigned long srcZ;
    unsigned long srcLOD;
    CUmemorytype srcMemoryType;
    const void *srcHost;
    CUdeviceptr srcDevice;
    CUarray srcArray;
    void *reserved0;
    unsigned long srcPitch;
    unsigned long srcHeight;
    unsigned long dstXInBytes;
    unsigned long dstY;
    unsigned long dstZ;
    unsigned long dstLOD;
    CUmemorytype dstMemoryType;
    void *dstHost;
    CUdeviceptr dstDevice;
    CUarray dstArray;
    void *reserved1;
    unsigned long dstPitch;
    unsigned long dstHeight;
    unsigned long WidthInBytes;
    unsigned long Height;
    unsigned long Depth;
};
typedef struct CUDA_MEMCPY3D_st CUDA_MEMCPY3D_v2;
typedef CUDA_MEMCPY3D_v2 CUDA_MEMCPY3D;
struct CUDA_MEMCPY3D_PEER_st {
    unsigned long srcXInBytes;
    unsigned long srcY;
    unsigned long srcZ;
    unsigned long srcLOD;
    CUmemorytype srcMemoryType;
    const void *srcHost;
    CUdeviceptr srcDevice;
    CUarray srcArray;
    CUcontext srcContext;
    unsigned long srcPitch;
    unsigned long srcHeight;
    unsigned long dstXInBytes;
    unsigned long dstY;
    unsigned long dstZ;
    unsigned long dstLOD;
    CUmemorytype dstMemoryType;
    void *dstHost;
    CUdeviceptr dstDevice;
    CUarray dstArray;
    CUcontext dstContext;
    unsigned long dstPitch;
    unsigned long dstHeight;
    unsigned long WidthInBytes;
    unsigned long Height;
    unsigned long Depth;
};
typedef struct CUDA_MEMCPY3D_PEER_st CUDA_MEMCPY3D_PEER_v1;
typedef CUDA_MEMCPY3D_PEER_v1 CUDA_MEMCPY3D_PEER;
struct __wl_declared("cuda12.2+") CUDA_MEMCPY_NODE_PARAMS_st {
    int flags;
    int reserved;
    CUcontext copyCtx;
    CUDA_MEMCPY3D copyParams;
};
__wl_declared("cuda12.2+") typedef struct CUDA_MEMCPY_NODE_PARAMS_st CUDA_MEMCPY_NODE_PARAMS;
struct CUDA_ARRAY_DESCRIPTOR_st {
    unsigned long Width;
    unsigned long Height;
    CUarray_format Format;
    unsigned NumChannels;
};
typedef struct CUDA_ARRAY_DESCRIPTOR_st CUDA_ARRAY_DESCRIPTOR_v2;
typedef CUDA_ARRAY_DESCRIPTOR_v2 CUDA_ARRAY_DESCRIPTOR;
struct CUDA_ARRAY3D_DESCRIPTOR_st {
    unsigned long Width;
    unsigned long Height;
    unsigned long Depth;
    CUarray_format Format;
    unsigned NumChannels;
    unsigned Flags;
};
typedef struct CUDA_ARRAY3D_DESCRIPTOR_st CUDA_ARRAY3D_DESCRIPTOR_v2;
typedef CUDA_ARRAY3D_DESCRIPTOR_v2 CUDA_ARRAY3D_DESCRIPTOR;
struct CUDA_ARRAY_SPARSE_PROPERTIES_st {
    struct {
        unsigned width;
        unsigned height;
        unsigned depth;
    } tileExtent;
    unsigned miptailFirstLevel;
    unsigned long long miptailSize;
    unsigned flags;
    unsigned reserved[4];
};
typedef struct CUDA_ARRAY_SPARSE_PROPERTIES_st CUDA_ARRAY_SPARSE_PROPERTIES_v1;
typedef CUDA_ARRAY_SPARSE_PROPERTIES_v1 CUDA_ARRAY_SPARSE_PROPERTIES;
struct CUDA_ARRAY_MEMORY_REQUIREMENTS_st {
    unsigned long size;
    unsigned long alignment;
    unsigned reserved[4];
};
typedef struct CUDA_ARRAY_MEMORY_REQUIREMENTS_st CUDA_ARRAY_MEMORY_REQUIREMENTS_v1;
typedef CUDA_ARRAY_MEMORY_REQUIREMENTS_v1 CUDA_ARRAY_MEMORY_REQUIREMENTS;
struct CUDA_RESOURCE_DESC_st {
    CUresourcetype resType;
    union {
        struct {
            CUarray hArray;
        } array;
        struct {
            CUmipmappedArray hMipmappedArray;
        } mipmap;
        struct {
            CUdeviceptr devPtr;
            CUarray_format format;
            unsigned numChannels;
            unsigned long sizeInBytes;
        } linear;
        struct {
            CUdeviceptr devPtr;
            CUarray_format format;
            unsigned numChannels;
            unsigned long width;
            unsigned long height;
            unsigned long pitchInBytes;
        } pitch2D;
        struct {
            int reserved[32];
        } reserved;
    } res;
    unsigned flags;
};
typedef struct CUDA_RESOURCE_DESC_st CUDA_RESOURCE_DESC_v1;
typedef CUDA_RESOURCE_DESC_v1 CUDA_RESOURCE_DESC;
struct CUDA_TEXTURE_DESC_st {
    CUaddress_mode addressMode[3];
    CUfilter_mode filterMode;
    unsigned flags;
    unsigned maxAnisotropy;
    CUfilter_mode mipmapFilterMode;
    float mipmapLevelBias;
    float minMipmapLevelClamp;
    float maxMipmapLevelClamp;
    float borderColor[4];
    int reserved[12];
};
typedef struct CUDA_TEXTURE_DESC_st CUDA_TEXTURE_DESC_v1;
typedef CUDA_TEXTURE_DESC_v1 CUDA_TEXTURE_DESC;
enum CUresourceViewFormat_enum {
    CU_RES_VIEW_FORMAT_NONE = 0,
    CU_RES_VIEW_FORMAT_UINT_1X8 = 1,
    CU_RES_VIEW_FORMAT_UINT_2X8 = 2,
    CU_RES_VIEW_FORMAT_UINT_4X8 = 3,
    CU_RES_VIEW_FORMAT_SINT_1X8 = 4,
    CU_RES_VIEW_FORMAT_SINT_2X8 = 5,
    CU_RES_VIEW_FORMAT_SINT_4X8 = 6,
    CU_RES_VIEW_FORMAT_UINT_1X16 = 7,
    CU_RES_VIEW_FORMAT_UINT_2X16 = 8,
    CU_RES_VIEW_FORMAT_UINT_4X16 = 9,
    CU_RES_VIEW_FORMAT_SINT_1X16 = 10,
    CU_RES_VIEW_FORMAT_SINT_2X16 = 11,
    CU_RES_VIEW_FORMAT_SINT_4X16 = 12,
    CU_RES_VIEW_FORMAT_UINT_1X32 = 13,
    CU_RES_VIEW_FORMAT_UINT_2X32 = 14,
    CU_RES_VIEW_FORMAT_UINT_4X32 = 15,
    CU_RES_VIEW_FORMAT_SINT_1X32 = 16,
    CU_RES_VIEW_FORMAT_SINT_2X32 = 17,
    CU_RES_VIEW_FORMAT_SINT_4X32 = 18,
    CU_RES_VIEW_FORMAT_FLOAT_1X16 = 19,
    CU_RES_VIEW_FORMAT_FLOAT_2X16 = 20,
    CU_RES_VIEW_FORMAT_FLOAT_4X16 = 21,
    CU_RES_VIEW_FORMAT_FLOAT_1X32 = 22,
    CU_RES_VIEW_FORMAT_FLOAT_2X32 = 23,
    CU_RES_VIEW_FORMAT_FLOAT_4X32 = 24,
    CU_RES_VIEW_FORMAT_UNSIGNED_BC1 = 25,
    CU_RES_VIEW_FORMAT_UNSIGNED_BC2 = 26,
    CU_RES_VIEW_FORMAT_UNSIGNED_BC3 = 27,
    CU_RES_VIEW_FORMAT_UNSIGNED_BC4 = 28,
    CU_RES_VIEW_FORMAT_SIGNED_BC4 = 29,
    CU_RES_VIEW_FORMAT_UNSIGNED_BC5 = 30,
    CU_RES_VIEW_FORMAT_SIGNED_BC5 = 31,
    CU_RES_VIEW_FORMAT_UNSIGNED_BC6H = 32,
    CU_RES_VIEW_FORMAT_SIGNED_BC6H = 33,
    CU_RES_VIEW_FORMAT_UNSIGNED_BC7 = 34,
};
typedef enum CUresourceViewFormat_enum CUresourceViewFormat;
struct CUDA_RESOURCE_VIEW_DESC_st {
    CUresourceViewFormat format;
    unsigned long width;
    unsigned long height;
    unsigned long depth;
    unsigned firstMipmapLevel;
    unsigned lastMipmapLevel;
    unsigned firstLayer;
    unsigned lastLayer;
    unsigned reserved[16];
};
typedef struct CUDA_RESOURCE_VIEW_DESC_st CUDA_RESOURCE_VIEW_DESC_v1;
typedef CUDA_RESOURCE_VIEW_DESC_v1 CUDA_RESOURCE_VIEW_DESC;
struct __wl_declared("cuda12.0+") CUtensorMap_st {
    __wl_declared("cuda13.0+") alignas(128) cuuint64_t opaque[16];
    __wl_declared("cuda12.0+ & !cuda13.0+") alignas(64) cuuint64_t opaque[16];
};
__wl_declared("cuda12.0+") typedef struct CUtensorMap_st CUtensorMap;
enum __wl_declared("cuda12.0+") CUtensorMapDataType_enum {
    CU_TENSOR_MAP_DATA_TYPE_UINT8 __wl_declared("cuda12.0+") = 0,
    CU_TENSOR_MAP_DATA_TYPE_UINT16 __wl_declared("cuda12.0+") = 1,
    CU_TENSOR_MAP_DATA_TYPE_UINT32 __wl_declared("cuda12.0+") = 2,
    CU_TENSOR_MAP_DATA_TYPE_INT32 __wl_declared("cuda12.0+") = 3,
    CU_TENSOR_MAP_DATA_TYPE_UINT64 __wl_declared("cuda12.0+") = 4,
    CU_TENSOR_MAP_DATA_TYPE_INT64 __wl_declared("cuda12.0+") = 5,
    CU_TENSOR_MAP_DATA_TYPE_FLOAT16 __wl_declared("cuda12.0+") = 6,
    CU_TENSOR_MAP_DATA_TYPE_FLOAT32 __wl_declared("cuda12.0+") = 7,
    CU_TENSOR_MAP_DATA_TYPE_FLOAT64 __wl_declared("cuda12.0+") = 8,
    CU_TENSOR_MAP_DATA_TYPE_BFLOAT16 __wl_declared("cuda12.0+") = 9,
    CU_TENSOR_MAP_DATA_TYPE_FLOAT32_FTZ __wl_declared("cuda12.0+") = 10,
    CU_TENSOR_MAP_DATA_TYPE_TFLOAT32 __wl_declared("cuda12.0+") = 11,
    CU_TENSOR_MAP_DATA_TYPE_TFLOAT32_FTZ __wl_declared("cuda12.0+") = 12,
    CU_TENSOR_MAP_DATA_TYPE_16U4_ALIGN8B __wl_declared("cuda12.8+") = 13,
    CU_TENSOR_MAP_DATA_TYPE_16U4_ALIGN16B __wl_declared("cuda12.8+") = 14,
    CU_TENSOR_MAP_DATA_TYPE_16U6_ALIGN16B __wl_declared("cuda12.8+") = 15,
};
__wl_declared("cuda12.0+") typedef enum CUtensorMapDataType_enum CUtensorMapDataType;
enum __wl_declared("cuda12.0+") CUtensorMapInterleave_enum {
    CU_TENSOR_MAP_INTERLEAVE_NONE __wl_declared("cuda12.0+") = 0,
    CU_TENSOR_MAP_INTERLEAVE_16B __wl_declared("cuda12.0+") = 1,
    CU_TENSOR_MAP_INTERLEAVE_32B __wl_declared("cuda12.0+") = 2,
};
__wl_declared("cuda12.0+") typedef enum CUtensorMapInterleave_enum CUtensorMapInterleave;
enum __wl_declared("cuda12.0+") CUtensorMapSwizzle_enum {
    CU_TENSOR_MAP_SWIZZLE_NONE __wl_declared("cuda12.0+") = 0,
    CU_TENSOR_MAP_SWIZZLE_32B __wl_declared("cuda12.0+") = 1,
    CU_TENSOR_MAP_SWIZZLE_64B __wl_declared("cuda12.0+") = 2,
    CU_TENSOR_MAP_SWIZZLE_128B __wl_declared("cuda12.0+") = 3,
    CU_TENSOR_MAP_SWIZZLE_128B_ATOM_32B __wl_declared("cuda12.8+") = 4,
    CU_TENSOR_MAP_SWIZZLE_128B_ATOM_32B_FLIP_8B __wl_declared("cuda12.8+") = 5,
    CU_TENSOR_MAP_SWIZZLE_128B_ATOM_64B __wl_declared("cuda12.8+") = 6,
};
__wl_declared("cuda12.0+") typedef enum CUtensorMapSwizzle_enum CUtensorMapSwizzle;
enum __wl_declared("cuda12.0+") CUtensorMapL2promotion_enum {
    CU_TENSOR_MAP_L2_PROMOTION_NONE __wl_declared("cuda12.0+") = 0,
    CU_TENSOR_MAP_L2_PROMOTION_L2_64B __wl_declared("cuda12.0+") = 1,
    CU_TENSOR_MAP_L2_PROMOTION_L2_128B __wl_declared("cuda12.0+") = 2,
    CU_TENSOR_MAP_L2_PROMOTION_L2_256B __wl_declared("cuda12.0+") = 3,
};
__wl_declared("cuda12.0+") typedef enum CUtensorMapL2promotion_enum CUtensorMapL2promotion;
enum __wl_declared("cuda12.0+") CUtensorMapFloatOOBfill_enum {
    CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE __wl_declared("cuda12.0+") = 0,
    CU_TENSOR_MAP_FLOAT_OOB_FILL_NAN_REQUEST_ZERO_FMA __wl_declared("cuda12.0+") = 1,
};
__wl_declared("cuda12.0+") typedef enum CUtensorMapFloatOOBfill_enum CUtensorMapFloatOOBfill;
enum __wl_declared("cuda12.8+") CUtensorMapIm2ColWideMode_enum {
    CU_TENSOR_MAP_IM2COL_WIDE_MODE_W __wl_declared("cuda12.8+") = 0,
    CU_TENSOR_MAP_IM2COL_WIDE_MODE_W128 __wl_declared("cuda12.8+") = 1,
};
__wl_declared("cuda12.8+") typedef enum CUtensorMapIm2ColWideMode_enum CUtensorMapIm2ColWideMode;
enum __wl_declared("cuda13.5+") CUtensorMapAllocClass_enum {
    CU_TENSOR_MAP_ALLOC_CLASS_AUTO __wl_declared("cuda13.5+") = 0,
    CU_TENSOR_MAP_ALLOC_CLASS_SMALL __wl_declared("cuda13.5+") = 1,
    CU_TENSOR_MAP_ALLOC_CLASS_LARGE __wl_declared("cuda13.5+") = 2,
};
__wl_declared("cuda13.5+") typedef enum CUtensorMapAllocClass_enum CUtensorMapAllocClass;
struct CUDA_POINTER_ATTRIBUTE_P2P_TOKENS_st {
    unsigned long long p2pToken;
    unsigned vaSpaceToken;
};
typedef struct CUDA_POINTER_ATTRIBUTE_P2P_TOKENS_st CUDA_POINTER_ATTRIBUTE_P2P_TOKENS_v1;
typedef CUDA_POINTER_ATTRIBUTE_P2P_TOKENS_v1 CUDA_POINTER_ATTRIBUTE_P2P_TOKENS;
enum CUDA_POINTER_ATTRIBUTE_ACCESS_FLAGS_enum {
    CU_POINTER_ATTRIBUTE_ACCESS_FLAG_NONE = 0,
    CU_POINTER_ATTRIBUTE_ACCESS_FLAG_READ = 1,
    CU_POINTER_ATTRIBUTE_ACCESS_FLAG_READWRITE = 3,
};
typedef enum CUDA_POINTER_ATTRIBUTE_ACCESS_FLAGS_enum CUDA_POINTER_ATTRIBUTE_ACCESS_FLAGS;
struct CUDA_LAUNCH_PARAMS_st {
    CUfunction function;
    unsigned gridDimX;
    unsigned gridDimY;
    unsigned gridDimZ;
    unsigned blockDimX;
    unsigned blockDimY;
    unsigned blockDimZ;
    unsigned sharedMemBytes;
    CUstream hStream;
    void **kernelParams;
};
typedef struct CUDA_LAUNCH_PARAMS_st CUDA_LAUNCH_PARAMS_v1;
typedef CUDA_LAUNCH_PARAMS_v1 CUDA_LAUNCH_PARAMS;
enum CUexternalMemoryHandleType_enum {
    CU_EXTERNAL_MEMORY_HANDLE_TYPE_OPAQUE_FD = 1,
    CU_EXTERNAL_MEMORY_HANDLE_TYPE_OPAQUE_WIN32 = 2,
    CU_EXTERNAL_MEMORY_HANDLE_TYPE_OPAQUE_WIN32_KMT = 3,
    CU_EXTERNAL_MEMORY_HANDLE_TYPE_D3D12_HEAP = 4,
    CU_EXTERNAL_MEMORY_HANDLE_TYPE_D3D12_RESOURCE = 5,
    CU_EXTERNAL_MEMORY_HANDLE_TYPE_D3D11_RESOURCE = 6,
    CU_EXTERNAL_MEMORY_HANDLE_TYPE_D3D11_RESOURCE_KMT = 7,
    CU_EXTERNAL_MEMORY_HANDLE_TYPE_NVSCIBUF = 8,
    CU_EXTERNAL_MEMORY_HANDLE_TYPE_DMABUF_FD __wl_declared("cuda13.0+") = 9,
};
typedef enum CUexternalMemoryHandleType_enum CUexternalMemoryHandleType;
struct CUDA_EXTERNAL_MEMORY_HANDLE_DESC_st {
    CUexternalMemoryHandleType type;
    union {
        int fd;
        struct {
            void *handle;
            const void *name;
        } win32;
        const void *nvSciBufObject;
    } handle;
    unsigned long long size;
    unsigned flags;
    unsigned reserved[16];
};
typedef struct CUDA_EXTERNAL_MEMORY_HANDLE_DESC_st CUDA_EXTERNAL_MEMORY_HANDLE_DESC_v1;
typedef CUDA_EXTERNAL_MEMORY_HANDLE_DESC_v1 CUDA_EXTERNAL_MEMORY_HANDLE_DESC;
struct CUDA_EXTERNAL_MEMORY_BUFFER_DESC_st {
    unsigned long long offset;
    unsigned long long size;
    unsigned flags;
    unsigned reserved[16];
};
typedef struct CUDA_EXTERNAL_MEMORY_BUFFER_DESC_st CUDA_EXTERNAL_MEMORY_BUFFER_DESC_v1;
typedef CUDA_EXTERNAL_MEMORY_BUFFER_DESC_v1 CUDA_EXTERNAL_MEMORY_BUFFER_DESC;
struct CUDA_EXTERNAL_MEMORY_MIPMAPPED_ARRAY_DESC_st {
    unsigned long long offset;
    CUDA_ARRAY3D_DESCRIPTOR arrayDesc;
    unsigned numLevels;
    unsigned reserved[16];
};
typedef struct CUDA_EXTERNAL_MEMORY_MIPMAPPED_ARRAY_DESC_st CUDA_EXTERNAL_MEMORY_MIPMAPPED_ARRAY_DESC_v1;
typedef CUDA_EXTERNAL_MEMORY_MIPMAPPED_ARRAY_DESC_v1 CUDA_EXTERNAL_MEMORY_MIPMAPPED_ARRAY_DESC;
enum CUexternalSemaphoreHandleType_enum {
    CU_EXTERNAL_SEMAPHORE_HANDLE_TYPE_OPAQUE_FD = 1,
    CU_EXTERNAL_SEMAPHORE_HANDLE_TYPE_OPAQUE_WIN32 = 2,
    CU_EXTERNAL_SEMAPHORE_HANDLE_TYPE_OPAQUE_WIN32_KMT = 3,
    CU_EXTERNAL_SEMAPHORE_HANDLE_TYPE_D3D12_FENCE = 4,
    CU_EXTERNAL_SEMAPHORE_HANDLE_TYPE_D3D11_FENCE = 5,
    CU_EXTERNAL_SEMAPHORE_HANDLE_TYPE_NVSCISYNC = 6,
    CU_EXTERNAL_SEMAPHORE_HANDLE_TYPE_D3D11_KEYED_MUTEX = 7,
    CU_EXTERNAL_SEMAPHORE_HANDLE_TYPE_D3D11_KEYED_MUTEX_KMT = 8,
    CU_EXTERNAL_SEMAPHORE_HANDLE_TYPE_TIMELINE_SEMAPHORE_FD = 9,
    CU_EXTERNAL_SEMAPHORE_HANDLE_TYPE_TIMELINE_SEMAPHORE_WIN32 = 10,
};
typedef enum CUexternalSemaphoreHandleType_enum CUexternalSemaphoreHandleType;
struct CUDA_EXTERNAL_SEMAPHORE_HANDLE_DESC_st {
    CUexternalSemaphoreHandleType type;
    union {
        int fd;
        struct {
            void *handle;
            const void *name;
        } win32;
        const void *nvSciSyncObj;
    } handle;
    unsigned flags;
    unsigned reserved[16];
};
typedef struct CUDA_EXTERNAL_SEMAPHORE_HANDLE_DESC_st CUDA_EXTERNAL_SEMAPHORE_HANDLE_DESC_v1;
typedef CUDA_EXTERNAL_SEMAPHORE_HANDLE_DESC_v1 CUDA_EXTERNAL_SEMAPHORE_HANDLE_DESC;
struct CUDA_EXTERNAL_SEMAPHORE_SIGNAL_PARAMS_st {
    struct {
        struct {
            unsigned long long value;
        } fence;
        union {
            void *fence;
            unsigned long long reserved;
        } nvSciSync;
        struct {
            unsigned long long key;
        } keyedMutex;
        unsigned reserved[12];
    } params;
    unsigned flags;
    unsigned reserved[16];
};
typedef struct CUDA_EXTERNAL_SEMAPHORE_SIGNAL_PARAMS_st CUDA_EXTERNAL_SEMAPHORE_SIGNAL_PARAMS_v1;
typedef CUDA_EXTERNAL_SEMAPHORE_SIGNAL_PARAMS_v1 CUDA_EXTERNAL_SEMAPHORE_SIGNAL_PARAMS;
struct CUDA_EXTERNAL_SEMAPHORE_WAIT_PARAMS_st {
    struct {
        struct {
            unsigned long long value;
        } fence;
        union {
            void *fence;
            unsigned long long reserved;
        } nvSciSync;
        struct {
            unsigned long long key;
            unsigned timeoutMs;
        } keyedMutex;
        unsigned reserved[10];
    } params;
    unsigned flags;
    unsigned reserved[16];
};
typedef struct CUDA_EXTERNAL_SEMAPHORE_WAIT_PARAMS_st CUDA_EXTERNAL_SEMAPHORE_WAIT_PARAMS_v1;
typedef CUDA_EXTERNAL_SEMAPHORE_WAIT_PARAMS_v1 CUDA_EXTERNAL_SEMAPHORE_WAIT_PARAMS;
struct CUDA_EXT_SEM_SIGNAL_NODE_PARAMS_st {
    CUexternalSemaphore *extSemArray;
    const CUDA_EXTERNAL_SEMAPHORE_SIGNAL_PARAMS *paramsArray;
    unsigned numExtSems;
};
typedef struct CUDA_EXT_SEM_SIGNAL_NODE_PARAMS_st CUDA_EXT_SEM_SIGNAL_NODE_PARAMS_v1;
typedef CUDA_EXT_SEM_SIGNAL_NODE_PARAMS_v1 CUDA_EXT_SEM_SIGNAL_NODE_PARAMS;
struct __wl_declared("cuda12.2+") CUDA_EXT_SEM_SIGNAL_NODE_PARAMS_v2_st {
    CUexternalSemaphore *extSemArray;
    const CUDA_EXTERNAL_SEMAPHORE_SIGNAL_PARAMS *paramsArray;
    unsigned numExtSems;
    union __wl_declared("cuda13.4+") {
        CUcontext ctx;
        CUgreenCtx gCtx;
    };
};
__wl_declared("cuda12.2+") typedef struct CUDA_EXT_SEM_SIGNAL_NODE_PARAMS_v2_st CUDA_EXT_SEM_SIGNAL_NODE_PARAMS_v2;
struct CUDA_EXT_SEM_WAIT_NODE_PARAMS_st {
    CUexternalSemaphore *extSemArray;
    const CUDA_EXTERNAL_SEMAPHORE_WAIT_PARAMS *paramsArray;
    unsigned numExtSems;
};
typedef struct CUDA_EXT_SEM_WAIT_NODE_PARAMS_st CUDA_EXT_SEM_WAIT_NODE_PARAMS_v1;
typedef CUDA_EXT_SEM_WAIT_NODE_PARAMS_v1 CUDA_EXT_SEM_WAIT_NODE_PARAMS;
struct __wl_declared("cuda12.2+") CUDA_EXT_SEM_WAIT_NODE_PARAMS_v2_st {
    CUexternalSemaphore *extSemArray;
    const CUDA_EXTERNAL_SEMAPHORE_WAIT_PARAMS *paramsArray;
    unsigned numExtSems;
    union __wl_declared("cuda13.4+") {
        CUcontext ctx;
        CUgreenCtx gCtx;
    };
};
__wl_declared("cuda12.2+") typedef struct CUDA_EXT_SEM_WAIT_NODE_PARAMS_v2_st CUDA_EXT_SEM_WAIT_NODE_PARAMS_v2;
typedef unsigned long long CUmemGenericAllocationHandle_v1;
typedef CUmemGenericAllocationHandle_v1 CUmemGenericAllocationHandle;
enum CUmemAllocationHandleType_enum {
    CU_MEM_HANDLE_TYPE_NONE = 0,
    CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR = 1,
    CU_MEM_HANDLE_TYPE_WIN32 = 2,
    CU_MEM_HANDLE_TYPE_WIN32_KMT = 4,
    CU_MEM_HANDLE_TYPE_FABRIC __wl_declared("cuda12.3+") = 8,
    CU_MEM_HANDLE_TYPE_MAX = 2147483647,
};
typedef enum CUmemAllocationHandleType_enum CUmemAllocationHandleType;
enum CUmemAccess_flags_enum {
    CU_MEM_ACCESS_FLAGS_PROT_NONE = 0,
    CU_MEM_ACCESS_FLAGS_PROT_READ = 1,
    CU_MEM_ACCESS_FLAGS_PROT_READWRITE = 3,
    CU_MEM_ACCESS_FLAGS_PROT_MAX = 2147483647,
};
typedef enum CUmemAccess_flags_enum CUmemAccess_flags;
enum CUmemLocationType_enum {
    CU_MEM_LOCATION_TYPE_INVALID = 0,
    CU_MEM_LOCATION_TYPE_NONE __wl_declared("cuda13.0+") = 0,
    CU_MEM_LOCATION_TYPE_DEVICE = 1,
    CU_MEM_LOCATION_TYPE_HOST __wl_declared("cuda12.2+") = 2,
    CU_MEM_LOCATION_TYPE_HOST_NUMA __wl_declared("cuda12.2+") = 3,
    CU_MEM_LOCATION_TYPE_HOST_NUMA_CURRENT __wl_declared("cuda12.2+") = 4,
    CU_MEM_LOCATION_TYPE_INVISIBLE __wl_declared("cuda13.2+") = 5,
    CU_MEM_LOCATION_TYPE_DEVICE_LOCALITY_DOMAIN __wl_declared("cuda13.4+") = 6,
    CU_MEM_LOCATION_TYPE_MAX = 2147483647,
};
typedef enum CUmemLocationType_enum CUmemLocationType;
enum CUmemAllocationType_enum {
    CU_MEM_ALLOCATION_TYPE_INVALID = 0,
    CU_MEM_ALLOCATION_TYPE_PINNED = 1,
    CU_MEM_ALLOCATION_TYPE_MANAGED __wl_declared("cuda13.0+") = 2,
    CU_MEM_ALLOCATION_TYPE_MAX = 2147483647,
};
typedef enum CUmemAllocationType_enum CUmemAllocationType;
enum CUmemAllocationGranularity_flags_enum {
    CU_MEM_ALLOC_GRANULARITY_MINIMUM = 0,
    CU_MEM_ALLOC_GRANULARITY_RECOMMENDED = 1,
};
typedef enum CUmemAllocationGranularity_flags_enum CUmemAllocationGranularity_flags;
enum CUmemRangeHandleType_enum {
    CU_MEM_RANGE_HANDLE_TYPE_DMA_BUF_FD = 1,
    CU_MEM_RANGE_HANDLE_TYPE_MAX = 2147483647,
};
typedef enum CUmemRangeHandleType_enum CUmemRangeHandleType;
enum __wl_declared("cuda12.8+") CUmemRangeFlags_enum {
    CU_MEM_RANGE_FLAG_DMA_BUF_MAPPING_TYPE_PCIE __wl_declared("cuda12.8+") = 1,
};
__wl_declared("cuda12.8+") typedef enum CUmemRangeFlags_enum CUmemRangeFlags;
enum CUarraySparseSubresourceType_enum {
    CU_ARRAY_SPARSE_SUBRESOURCE_TYPE_SPARSE_LEVEL = 0,
    CU_ARRAY_SPARSE_SUBRESOURCE_TYPE_MIPTAIL = 1,
};
typedef enum CUarraySparseSubresourceType_enum CUarraySparseSubresourceType;
enum CUmemOperationType_enum {
    CU_MEM_OPERATION_TYPE_MAP = 1,
    CU_MEM_OPERATION_TYPE_UNMAP = 2,
};
typedef enum CUmemOperationType_enum CUmemOperationType;
enum CUmemHandleType_enum {
    CU_MEM_HANDLE_TYPE_GENERIC = 0,
};
typedef enum CUmemHandleType_enum CUmemHandleType;
struct CUarrayMapInfo_st {
    CUresourcetype resourceType;
    union {
        CUmipmappedArray mipmap;
        CUarray array;
    } resource;
    CUarraySparseSubresourceType subresourceType;
    union {
        struct {
            unsigned level;
            unsigned layer;
            unsigned offsetX;
            unsigned offsetY;
            unsigned offsetZ;
            unsigned extentWidth;
            unsigned extentHeight;
            unsigned extentDepth;
        } sparseLevel;
        struct {
            unsigned layer;
            unsigned long long offset;
            unsigned long long size;
        } miptail;
    } subresource;
    CUmemOperationType memOperationType;
    CUmemHandleType memHandleType;
    union {
        CUmemGenericAllocationHandle memHandle;
    } memHandle;
    unsigned long long offset;
    unsigned deviceBitMask;
    unsigned flags;
    unsigned reserved[2];
};
typedef struct CUarrayMapInfo_st CUarrayMapInfo_v1;
typedef CUarrayMapInfo_v1 CUarrayMapInfo;
struct CUmemLocation_st {
    CUmemLocationType type;
    __wl_declared("!cuda13.2+") int id;
    union __wl_declared("cuda13.2+") {
        int id;
        __wl_declared("cuda13.4+") struct {
            unsigned char deviceId;
            unsigned char localityDomainId;
        } localized;
    };
};
typedef struct CUmemLocation_st CUmemLocation_v1;
typedef CUmemLocation_v1 CUmemLocation;
enum CUmemAllocationCompType_enum {
    CU_MEM_ALLOCATION_COMP_NONE = 0,
    CU_MEM_ALLOCATION_COMP_GENERIC = 1,
};
typedef enum CUmemAllocationCompType_enum CUmemAllocationCompType;
struct CUmemAllocationProp_st {
    CUmemAllocationType type;
    CUmemAllocationHandleType requestedHandleTypes;
    CUmemLocation location;
    void *win32HandleMetaData;
    struct {
        unsigned char compressionType;
        unsigned char gpuDirectRDMACapable;
        unsigned short usage;
        unsigned char reserved[4];
    } allocFlags;
};
typedef struct CUmemAllocationProp_st CUmemAllocationProp_v1;
typedef CUmemAllocationProp_v1 CUmemAllocationProp;
enum __wl_declared("cuda12.1+") CUmulticastGranularity_flags_enum {
    CU_MULTICAST_GRANULARITY_MINIMUM __wl_declared("cuda12.1+") = 0,
    CU_MULTICAST_GRANULARITY_RECOMMENDED __wl_declared("cuda12.1+") = 1,
};
__wl_declared("cuda12.1+") typedef enum CUmulticastGranularity_flags_enum CUmulticastGranularity_flags;
struct __wl_declared("cuda12.1+") CUmulticastObjectProp_st {
    unsigned numDevices;
    unsigned long size;
    unsigned long long handleTypes;
    unsigned long long flags;
};
__wl_declared("cuda12.1+") typedef struct CUmulticastObjectProp_st CUmulticastObjectProp_v1;
__wl_declared("cuda12.1+") typedef CUmulticastObjectProp_v1 CUmulticastObjectProp;
struct CUmemAccessDesc_st {
    CUmemLocation location;
    CUmemAccess_flags flags;
};
typedef struct CUmemAccessDesc_st CUmemAccessDesc_v1;
typedef CUmemAccessDesc_v1 CUmemAccessDesc;
enum CUgraphExecUpdateResult_enum {
    CU_GRAPH_EXEC_UPDATE_SUCCESS = 0,
    CU_GRAPH_EXEC_UPDATE_ERROR = 1,
    CU_GRAPH_EXEC_UPDATE_ERROR_TOPOLOGY_CHANGED = 2,
    CU_GRAPH_EXEC_UPDATE_ERROR_NODE_TYPE_CHANGED = 3,
    CU_GRAPH_EXEC_UPDATE_ERROR_FUNCTION_CHANGED = 4,
    CU_GRAPH_EXEC_UPDATE_ERROR_PARAMETERS_CHANGED = 5,
    CU_GRAPH_EXEC_UPDATE_ERROR_NOT_SUPPORTED = 6,
    CU_GRAPH_EXEC_UPDATE_ERROR_UNSUPPORTED_FUNCTION_CHANGE = 7,
    CU_GRAPH_EXEC_UPDATE_ERROR_ATTRIBUTES_CHANGED = 8,
};
typedef enum CUgraphExecUpdateResult_enum CUgraphExecUpdateResult;
struct __wl_declared("cuda12.0+") CUgraphExecUpdateResultInfo_st {
    CUgraphExecUpdateResult result;
    CUgraphNode errorNode;
    CUgraphNode errorFromNode;
};
__wl_declared("cuda12.0+") typedef struct CUgraphExecUpdateResultInfo_st CUgraphExecUpdateResultInfo_v1;
__wl_declared("cuda12.0+") typedef CUgraphExecUpdateResultInfo_v1 CUgraphExecUpdateResultInfo;
enum CUmemPool_attribute_enum {
    CU_MEMPOOL_ATTR_REUSE_FOLLOW_EVENT_DEPENDENCIES = 1,
    CU_MEMPOOL_ATTR_REUSE_ALLOW_OPPORTUNISTIC = 2,
    CU_MEMPOOL_ATTR_REUSE_ALLOW_INTERNAL_DEPENDENCIES = 3,
    CU_MEMPOOL_ATTR_RELEASE_THRESHOLD = 4,
    CU_MEMPOOL_ATTR_RESERVED_MEM_CURRENT = 5,
    CU_MEMPOOL_ATTR_RESERVED_MEM_HIGH = 6,
    CU_MEMPOOL_ATTR_USED_MEM_CURRENT = 7,
    CU_MEMPOOL_ATTR_USED_MEM_HIGH = 8,
    CU_MEMPOOL_ATTR_ALLOCATION_TYPE __wl_declared("cuda13.2+") = 9,
    CU_MEMPOOL_ATTR_EXPORT_HANDLE_TYPES __wl_declared("cuda13.2+") = 10,
    CU_MEMPOOL_ATTR_LOCATION_ID __wl_declared("cuda13.2+") = 11,
    CU_MEMPOOL_ATTR_LOCATION_TYPE __wl_declared("cuda13.2+") = 12,
    CU_MEMPOOL_ATTR_MAX_POOL_SIZE __wl_declared("cuda13.2+") = 13,
    CU_MEMPOOL_ATTR_HW_DECOMPRESS_ENABLED __wl_declared("cuda13.2+") = 14,
    CU_MEMPOOL_ATTR_LOCALITY_DOMAIN_ID __wl_declared("cuda13.4+") = 15,
};
typedef enum CUmemPool_attribute_enum CUmemPool_attribute;
struct CUmemPoolProps_st {
    CUmemAllocationType allocType;
    CUmemAllocationHandleType handleTypes;
    CUmemLocation location;
    void *win32SecurityAttributes;
    __wl_declared("!cuda12.2+") unsigned char reserved[64];
    __wl_declared("cuda12.2+") unsigned long maxSize;
    __wl_declared("cuda12.2+ & !cuda12.6+") unsigned char reserved[56];
    __wl_declared("cuda12.6+") unsigned short usage;
    __wl_declared("cuda12.6+ & !cuda13.4+") unsigned char reserved[54];
    __wl_declared("cuda13.4+") unsigned char gpuDirectRDMACapable;
    __wl_declared("cuda13.4+") unsigned char reserved[53];
};
typedef struct CUmemPoolProps_st CUmemPoolProps_v1;
typedef CUmemPoolProps_v1 CUmemPoolProps;
struct CUmemPoolPtrExportData_st {
    unsigned char reserved[64];
};
typedef struct CUmemPoolPtrExportData_st CUmemPoolPtrExportData_v1;
typedef CUmemPoolPtrExportData_v1 CUmemPoolPtrExportData;
struct __wl_declared("!cuda12.2+") CUDA_MEM_ALLOC_NODE_PARAMS_st {
    CUmemPoolProps poolProps;
    const CUmemAccessDesc *accessDescs;
    unsigned long accessDescCount;
    unsigned long bytesize;
    CUdeviceptr dptr;
};
__wl_declared("!cuda12.2+") typedef struct CUDA_MEM_ALLOC_NODE_PARAMS_st CUDA_MEM_ALLOC_NODE_PARAMS;
enum __wl_declared("cuda12.8+") CUmemcpyFlags_enum {
    CU_MEMCPY_FLAG_DEFAULT __wl_declared("cuda12.8+") = 0,
    CU_MEMCPY_FLAG_PREFER_OVERLAP_WITH_COMPUTE __wl_declared("cuda12.8+") = 1,
};
__wl_declared("cuda12.8+") typedef enum CUmemcpyFlags_enum CUmemcpyFlags;
enum __wl_declared("cuda12.8+") CUmemcpySrcAccessOrder_enum {
    CU_MEMCPY_SRC_ACCESS_ORDER_INVALID __wl_declared("cuda12.8+") = 0,
    CU_MEMCPY_SRC_ACCESS_ORDER_STREAM __wl_declared("cuda12.8+") = 1,
    CU_MEMCPY_SRC_ACCESS_ORDER_DURING_API_CALL __wl_declared("cuda12.8+") = 2,
    CU_MEMCPY_SRC_ACCESS_ORDER_ANY __wl_declared("cuda12.8+") = 3,
    CU_MEMCPY_SRC_ACCESS_ORDER_MAX __wl_declared("cuda12.8+") = 2147483647,
};
__wl_declared("cuda12.8+") typedef enum CUmemcpySrcAccessOrder_enum CUmemcpySrcAccessOrder;
struct __wl_declared("cuda12.8+") CUmemcpyAttributes_st {
    CUmemcpySrcAccessOrder srcAccessOrder;
    CUmemLocation srcLocHint;
    CUmemLocation dstLocHint;
    unsigned flags;
};
__wl_declared("cuda12.8+") typedef struct CUmemcpyAttributes_st CUmemcpyAttributes_v1;
__wl_declared("cuda12.8+") typedef CUmemcpyAttributes_v1 CUmemcpyAttributes;
enum __wl_declared("cuda12.8+") CUmemcpy3DOperandType_enum {
    CU_MEMCPY_OPERAND_TYPE_POINTER __wl_declared("cuda12.8+") = 1,
    CU_MEMCPY_OPERAND_TYPE_ARRAY __wl_declared("cuda12.8+") = 2,
    CU_MEMCPY_OPERAND_TYPE_MAX __wl_declared("cuda12.8+") = 2147483647,
};
__wl_declared("cuda12.8+") typedef enum CUmemcpy3DOperandType_enum CUmemcpy3DOperandType;
struct __wl_declared("cuda12.8+") CUoffset3D_st {
    unsigned long x;
    unsigned long y;
    unsigned long z;
};
__wl_declared("cuda12.8+") typedef struct CUoffset3D_st CUoffset3D_v1;
__wl_declared("cuda12.8+") typedef CUoffset3D_v1 CUoffset3D;
struct __wl_declared("cuda12.8+") CUextent3D_st {
    unsigned long width;
    unsigned long height;
    unsigned long depth;
};
__wl_declared("cuda12.8+") typedef struct CUextent3D_st CUextent3D_v1;
__wl_declared("cuda12.8+") typedef CUextent3D_v1 CUextent3D;
struct __wl_declared("cuda12.8+") CUmemcpy3DOperand_st {
    CUmemcpy3DOperandType type;
    union {
        struct {
            CUdeviceptr ptr;
            unsigned long rowLength;
            unsigned long layerHeight;
            CUmemLocation locHint;
        } ptr;
        struct {
            CUarray array;
            CUoffset3D offset;
        } array;
    } op;
};
__wl_declared("cuda12.8+") typedef struct CUmemcpy3DOperand_st CUmemcpy3DOperand_v1;
__wl_declared("cuda12.8+") typedef CUmemcpy3DOperand_v1 CUmemcpy3DOperand;
struct __wl_declared("cuda12.8+") CUDA_MEMCPY3D_BATCH_OP_st {
    CUmemcpy3DOperand src;
    CUmemcpy3DOperand dst;
    CUextent3D extent;
    CUmemcpySrcAccessOrder srcAccessOrder;
    unsigned flags;
};
__wl_declared("cuda12.8+") typedef struct CUDA_MEMCPY3D_BATCH_OP_st CUDA_MEMCPY3D_BATCH_OP_v1;
__wl_declared("cuda12.8+") typedef CUDA_MEMCPY3D_BATCH_OP_v1 CUDA_MEMCPY3D_BATCH_OP;
struct __wl_declared("cuda12.2+") CUDA_MEM_ALLOC_NODE_PARAMS_v1_st {
    CUmemPoolProps poolProps;
    const CUmemAccessDesc *accessDescs;
    unsigned long accessDescCount;
    unsigned long bytesize;
    CUdeviceptr dptr;
};
__wl_declared("cuda12.2+") typedef struct CUDA_MEM_ALLOC_NODE_PARAMS_v1_st CUDA_MEM_ALLOC_NODE_PARAMS_v1;
__wl_declared("cuda12.2+") typedef CUDA_MEM_ALLOC_NODE_PARAMS_v1 CUDA_MEM_ALLOC_NODE_PARAMS;
struct __wl_declared("cuda12.2+") CUDA_MEM_ALLOC_NODE_PARAMS_v2_st {
    CUmemPoolProps poolProps;
    const CUmemAccessDesc *accessDescs;
    unsigned long accessDescCount;
    unsigned long bytesize;
    CUdeviceptr dptr;
};
__wl_declared("cuda12.2+") typedef struct CUDA_MEM_ALLOC_NODE_PARAMS_v2_st CUDA_MEM_ALLOC_NODE_PARAMS_v2;
struct __wl_declared("cuda12.2+") CUDA_MEM_FREE_NODE_PARAMS_st {
    CUdeviceptr dptr;
};
__wl_declared("cuda12.2+") typedef struct CUDA_MEM_FREE_NODE_PARAMS_st CUDA_MEM_FREE_NODE_PARAMS;
enum CUgraphMem_attribute_enum {
    CU_GRAPH_MEM_ATTR_USED_MEM_CURRENT = 0,
    CU_GRAPH_MEM_ATTR_USED_MEM_HIGH = 1,
    CU_GRAPH_MEM_ATTR_RESERVED_MEM_CURRENT = 2,
    CU_GRAPH_MEM_ATTR_RESERVED_MEM_HIGH = 3,
};
typedef enum CUgraphMem_attribute_enum CUgraphMem_attribute;
enum __wl_declared("cuda12.9+") CUgraphChildGraphNodeOwnership_enum {
    CU_GRAPH_CHILD_GRAPH_OWNERSHIP_CLONE __wl_declared("cuda12.9+") = 0,
    CU_GRAPH_CHILD_GRAPH_OWNERSHIP_MOVE __wl_declared("cuda12.9+") = 1,
    CU_GRAPH_CHILD_GRAPH_OWNERSHIP_INVALID __wl_declared("cuda13.2+") = -1,
};
__wl_declared("cuda12.9+") typedef enum CUgraphChildGraphNodeOwnership_enum CUgraphChildGraphNodeOwnership;
struct __wl_declared("cuda12.2+") CUDA_CHILD_GRAPH_NODE_PARAMS_st {
    CUgraph graph;
    __wl_declared("cuda12.9+") CUgraphChildGraphNodeOwnership ownership;
};
__wl_declared("cuda12.2+") typedef struct CUDA_CHILD_GRAPH_NODE_PARAMS_st CUDA_CHILD_GRAPH_NODE_PARAMS;
struct __wl_declared("cuda12.2+") CUDA_EVENT_RECORD_NODE_PARAMS_st {
    CUevent event;
    union __wl_declared("cuda13.4+") {
        CUcontext ctx;
        CUgreenCtx gCtx;
    };
};
__wl_declared("cuda12.2+") typedef struct CUDA_EVENT_RECORD_NODE_PARAMS_st CUDA_EVENT_RECORD_NODE_PARAMS;
struct __wl_declared("cuda12.2+") CUDA_EVENT_WAIT_NODE_PARAMS_st {
    CUevent event;
};
__wl_declared("cuda12.2+") typedef struct CUDA_EVENT_WAIT_NODE_PARAMS_st CUDA_EVENT_WAIT_NODE_PARAMS;
struct __wl_declared("cuda13.5+") CUDA_MEMCPY_BATCH_NODE_PARAMS_V1_st {
    unsigned long count;
    CUdeviceptr *dsts;
    CUdeviceptr *srcs;
    unsigned long *sizes;
    CUmemcpyAttributes *attrs;
    unsigned long *attrsIdxs;
    unsigned long numAttrs;
    union {
        CUcontext ctx;
        CUgreenCtx gCtx;
    };
};
__wl_declared("cuda13.5+") typedef struct CUDA_MEMCPY_BATCH_NODE_PARAMS_V1_st CUDA_MEMCPY_BATCH_NODE_PARAMS_V1;
__wl_declared("cuda13.5+") typedef CUDA_MEMCPY_BATCH_NODE_PARAMS_V1 CUDA_MEMCPY_BATCH_NODE_PARAMS;
__wl_declared("cuda13.5+") typedef struct CUDA_FABRIC_COPY_BATCH_OP_st CUDA_FABRIC_COPY_BATCH_OP_v1;
__wl_declared("cuda13.5+") typedef CUDA_FABRIC_COPY_BATCH_OP_v1 CUDA_FABRIC_COPY_BATCH_OP;
struct __wl_declared("cuda13.5+") CUDA_FABRIC_CPY_BATCH_NODE_PARAMS_V1_st {
    unsigned long numOps;
    CUDA_FABRIC_COPY_BATCH_OP *opList;
    unsigned long long flags;
    union {
        CUcontext ctx;
        CUgreenCtx gCtx;
    };
};
__wl_declared("cuda13.5+") typedef struct CUDA_FABRIC_CPY_BATCH_NODE_PARAMS_V1_st CUDA_FABRIC_CPY_BATCH_NODE_PARAMS_V1;
__wl_declared("cuda13.5+") typedef CUDA_FABRIC_CPY_BATCH_NODE_PARAMS_V1 CUDA_FABRIC_CPY_BATCH_NODE_PARAMS;
struct __wl_declared("cuda12.2+") CUgraphNodeParams_st {
    CUgraphNodeType type;
    int reserved0[3];
    union {
        long long reserved1[29];
        CUDA_KERNEL_NODE_PARAMS_v3 kernel;
        CUDA_MEMCPY_NODE_PARAMS memcpy;
        CUDA_MEMSET_NODE_PARAMS_v2 memset;
        CUDA_HOST_NODE_PARAMS_v2 host;
        CUDA_CHILD_GRAPH_NODE_PARAMS graph;
        CUDA_EVENT_WAIT_NODE_PARAMS eventWait;
        CUDA_EVENT_RECORD_NODE_PARAMS eventRecord;
        CUDA_EXT_SEM_SIGNAL_NODE_PARAMS_v2 extSemSignal;
        CUDA_EXT_SEM_WAIT_NODE_PARAMS_v2 extSemWait;
        CUDA_MEM_ALLOC_NODE_PARAMS_v2 alloc;
        CUDA_MEM_FREE_NODE_PARAMS free;
        CUDA_BATCH_MEM_OP_NODE_PARAMS_v2 memOp;
        __wl_declared("cuda12.3+") CUDA_CONDITIONAL_NODE_PARAMS conditional;
        __wl_declared("cuda13.5+") CUDA_MEMCPY_BATCH_NODE_PARAMS_V1 memcpyBatch;
        __wl_declared("cuda13.5+") CUDA_FABRIC_CPY_BATCH_NODE_PARAMS_V1 fabricCpyBatch;
        __wl_declared("cuda13.3+") char asBytes[232];
    };
    long long reserved2;
};
__wl_declared("cuda12.2+") typedef struct CUgraphNodeParams_st CUgraphNodeParams;
enum CUflushGPUDirectRDMAWritesOptions_enum {
    CU_FLUSH_GPU_DIRECT_RDMA_WRITES_OPTION_HOST = 1,
    CU_FLUSH_GPU_DIRECT_RDMA_WRITES_OPTION_MEMOPS = 2,
};
typedef enum CUflushGPUDirectRDMAWritesOptions_enum CUflushGPUDirectRDMAWritesOptions;
enum CUGPUDirectRDMAWritesOrdering_enum {
    CU_GPU_DIRECT_RDMA_WRITES_ORDERING_NONE = 0,
    CU_GPU_DIRECT_RDMA_WRITES_ORDERING_OWNER = 100,
    CU_GPU_DIRECT_RDMA_WRITES_ORDERING_ALL_DEVICES = 200,
};
typedef enum CUGPUDirectRDMAWritesOrdering_enum CUGPUDirectRDMAWritesOrdering;
enum CUflushGPUDirectRDMAWritesScope_enum {
    CU_FLUSH_GPU_DIRECT_RDMA_WRITES_TO_OWNER = 100,
    CU_FLUSH_GPU_DIRECT_RDMA_WRITES_TO_ALL_DEVICES = 200,
};
typedef enum CUflushGPUDirectRDMAWritesScope_enum CUflushGPUDirectRDMAWritesScope;
enum CUflushGPUDirectRDMAWritesTarget_enum {
    CU_FLUSH_GPU_DIRECT_RDMA_WRITES_TARGET_CURRENT_CTX = 0,
};
typedef enum CUflushGPUDirectRDMAWritesTarget_enum CUflushGPUDirectRDMAWritesTarget;
enum CUgraphDebugDot_flags_enum {
    CU_GRAPH_DEBUG_DOT_FLAGS_VERBOSE = 1,
    CU_GRAPH_DEBUG_DOT_FLAGS_RUNTIME_TYPES = 2,
    CU_GRAPH_DEBUG_DOT_FLAGS_KERNEL_NODE_PARAMS = 4,
    CU_GRAPH_DEBUG_DOT_FLAGS_MEMCPY_NODE_PARAMS = 8,
    CU_GRAPH_DEBUG_DOT_FLAGS_MEMSET_NODE_PARAMS = 16,
    CU_GRAPH_DEBUG_DOT_FLAGS_HOST_NODE_PARAMS = 32,
    CU_GRAPH_DEBUG_DOT_FLAGS_EVENT_NODE_PARAMS = 64,
    CU_GRAPH_DEBUG_DOT_FLAGS_EXT_SEMAS_SIGNAL_NODE_PARAMS = 128,
    CU_GRAPH_DEBUG_DOT_FLAGS_EXT_SEMAS_WAIT_NODE_PARAMS = 256,
    CU_GRAPH_DEBUG_DOT_FLAGS_KERNEL_NODE_ATTRIBUTES = 512,
    CU_GRAPH_DEBUG_DOT_FLAGS_HANDLES = 1024,
    CU_GRAPH_DEBUG_DOT_FLAGS_MEM_ALLOC_NODE_PARAMS = 2048,
    CU_GRAPH_DEBUG_DOT_FLAGS_MEM_FREE_NODE_PARAMS = 4096,
    CU_GRAPH_DEBUG_DOT_FLAGS_BATCH_MEM_OP_NODE_PARAMS = 8192,
    CU_GRAPH_DEBUG_DOT_FLAGS_EXTRA_TOPO_INFO __wl_declared("cuda12.0+") = 16384,
    CU_GRAPH_DEBUG_DOT_FLAGS_CONDITIONAL_NODE_PARAMS __wl_declared("cuda12.3+") = 32768,
    CU_GRAPH_DEBUG_DOT_FLAGS_MEMCPY_BATCH_NODE_PARAMS __wl_declared("cuda13.5+") = 65536,
    CU_GRAPH_DEBUG_DOT_FLAGS_FABRIC_CPY_BATCH_NODE_PARAMS __wl_declared("cuda13.5+") = 131072,
};
typedef enum CUgraphDebugDot_flags_enum CUgraphDebugDot_flags;
enum CUuserObject_flags_enum {
    CU_USER_OBJECT_NO_DESTRUCTOR_SYNC = 1,
};
typedef enum CUuserObject_flags_enum CUuserObject_flags;
enum CUuserObjectRetain_flags_enum {
    CU_GRAPH_USER_OBJECT_MOVE = 1,
};
typedef enum CUuserObjectRetain_flags_enum CUuserObjectRetain_flags;
enum CUgraphInstantiate_flags_enum {
    CUDA_GRAPH_INSTANTIATE_FLAG_AUTO_FREE_ON_LAUNCH = 1,
    CUDA_GRAPH_INSTANTIATE_FLAG_UPLOAD __wl_declared("cuda12.0+") = 2,
    CUDA_GRAPH_INSTANTIATE_FLAG_DEVICE_LAUNCH __wl_declared("cuda12.0+") = 4,
    CUDA_GRAPH_INSTANTIATE_FLAG_USE_NODE_PRIORITY = 8,
};
typedef enum CUgraphInstantiate_flags_enum CUgraphInstantiate_flags;
enum __wl_declared("cuda12.2+") CUdeviceNumaConfig_enum {
    CU_DEVICE_NUMA_CONFIG_NONE __wl_declared("cuda12.2+") = 0,
    CU_DEVICE_NUMA_CONFIG_NUMA_NODE __wl_declared("cuda12.2+") = 1,
};
__wl_declared("cuda12.2+") typedef enum CUdeviceNumaConfig_enum CUdeviceNumaConfig;
enum __wl_declared("cuda12.8+") CUprocessState_enum {
    CU_PROCESS_STATE_RUNNING __wl_declared("cuda12.8+") = 0,
    CU_PROCESS_STATE_LOCKED __wl_declared("cuda12.8+") = 1,
    CU_PROCESS_STATE_CHECKPOINTED __wl_declared("cuda12.8+") = 2,
    CU_PROCESS_STATE_FAILED __wl_declared("cuda12.8+") = 3,
    CU_PROCESS_STATE_CHECKPOINTING __wl_declared("cuda13.4+") = 4,
    CU_PROCESS_STATE_RESTORING __wl_declared("cuda13.4+") = 5,
};
__wl_declared("cuda12.8+") typedef enum CUprocessState_enum CUprocessState;
struct __wl_declared("cuda13.4+") CUcheckpointCustomStoragePerDeviceData_st {
    CUdeviceptr devPtr;
    unsigned long size;
    CUstream stream;
};
__wl_declared("cuda13.4+") typedef struct CUcheckpointCustomStoragePerDeviceData_st CUcheckpointCustomStoragePerDeviceData;
__wl_declared("cuda13.4+") typedef struct CUIcheckpointOperation_st *CUcheckpointOperationHandle;
struct __wl_declared("cuda13.4+") CUcheckpointCustomStorageInfo_st {
    CUcheckpointOperationHandle handle;
    CUcheckpointCustomStoragePerDeviceData *perDeviceData;
    unsigned deviceCount;
};
__wl_declared("cuda13.4+") typedef struct CUcheckpointCustomStorageInfo_st CUcheckpointCustomStorageInfo;
struct __wl_declared("cuda12.8+") CUcheckpointLockArgs_st {
    unsigned timeoutMs;
    unsigned reserved0;
    cuuint64_t reserved1[7];
};
__wl_declared("cuda12.8+") typedef struct CUcheckpointLockArgs_st CUcheckpointLockArgs;
struct __wl_declared("cuda12.8+") CUcheckpointCheckpointArgs_st {
    __wl_declared("cuda12.8+ & !cuda13.4+") cuuint64_t reserved[8];
    __wl_declared("cuda13.4+") CUcheckpointCustomStorageInfo **customStorageInfo_out;
    __wl_declared("cuda13.4+") char reserved[64 - sizeof(CUcheckpointCustomStorageInfo *)];
};
__wl_declared("cuda12.8+") typedef struct CUcheckpointCheckpointArgs_st CUcheckpointCheckpointArgs;
struct __wl_declared("cuda13.0+") CUcheckpointGpuPair_st {
    CUuuid oldUuid;
    CUuuid newUuid;
};
__wl_declared("cuda13.0+") typedef struct CUcheckpointGpuPair_st CUcheckpointGpuPair;
struct __wl_declared("cuda12.8+") CUcheckpointRestoreArgs_st {
    __wl_declared("cuda12.8+ & !cuda13.0+") cuuint64_t reserved[8];
    __wl_declared("cuda13.0+") CUcheckpointGpuPair *gpuPairs;
    __wl_declared("cuda13.0+") unsigned gpuPairsCount;
    __wl_declared("cuda13.3+ & !cuda13.4+") char reserved[64 - sizeof(CUcheckpointGpuPair *) - sizeof(unsigned)];
    __wl_declared("cuda13.0+ & !cuda13.3+") char reserved[52 - sizeof(CUcheckpointGpuPair *)];
    __wl_declared("cuda13.0+ & !cuda13.3+") cuuint64_t reserved1;
    __wl_declared("cuda13.4+") unsigned padding0;
    __wl_declared("cuda13.4+") CUcheckpointCustomStorageInfo **customStorageInfo_out;
    __wl_declared("cuda13.4+") char reserved[64 - sizeof(CUcheckpointGpuPair *) - 2 *sizeof(unsigned) - sizeof(CUcheckpointCustomStorageInfo **)];
};
__wl_declared("cuda12.8+") typedef struct CUcheckpointRestoreArgs_st CUcheckpointRestoreArgs;
struct __wl_declared("cuda12.8+") CUcheckpointUnlockArgs_st {
    cuuint64_t reserved[8];
};
__wl_declared("cuda12.8+") typedef struct CUcheckpointUnlockArgs_st CUcheckpointUnlockArgs;
enum CUmoduleLoadingMode_enum {
    CU_MODULE_EAGER_LOADING = 1,
    CU_MODULE_LAZY_LOADING = 2,
};
typedef enum CUmoduleLoadingMode_enum CUmoduleLoadingMode;
enum __wl_declared("cuda12.8+") CUmemDecompressAlgorithm_enum {
    CU_MEM_DECOMPRESS_UNSUPPORTED __wl_declared("cuda12.8+") = 0,
    CU_MEM_DECOMPRESS_ALGORITHM_DEFLATE __wl_declared("cuda12.8+") = 1,
    CU_MEM_DECOMPRESS_ALGORITHM_SNAPPY __wl_declared("cuda12.8+") = 2,
    CU_MEM_DECOMPRESS_ALGORITHM_LZ4 __wl_declared("cuda12.9+") = 4,
};
__wl_declared("cuda12.8+") typedef enum CUmemDecompressAlgorithm_enum CUmemDecompressAlgorithm;
struct __wl_declared("cuda12.8+") CUmemDecompressParams_st {
    unsigned long srcNumBytes;
    unsigned long dstNumBytes;
    cuuint32_t *dstActBytes;
    const void *src;
    void *dst;
    CUmemDecompressAlgorithm algo;
    unsigned char padding[20];
};
__wl_declared("cuda12.8+") typedef struct CUmemDecompressParams_st CUmemDecompressParams;
enum __wl_declared("cuda13.4+") CUcliqueType_enum {
    CU_CLIQUE_TYPE_UNICAST_POINTER __wl_declared("cuda13.4+") = 0,
    CU_CLIQUE_TYPE_MULTICAST_POINTER __wl_declared("cuda13.4+") = 1,
    CU_CLIQUE_TYPE_UNICAST_LOGICAL_ENDPOINT __wl_declared("cuda13.4+") = 2,
    CU_CLIQUE_TYPE_MULTICAST_LOGICAL_ENDPOINT __wl_declared("cuda13.4+") = 3,
};
__wl_declared("cuda13.4+") typedef enum CUcliqueType_enum CUcliqueType;
struct __wl_declared("cuda13.4+") CUcliqueInfo_st {
    CUcliqueType type;
    unsigned id;
};
__wl_declared("cuda13.4+") typedef struct CUcliqueInfo_st CUcliqueInfo;
__wl_declared("cuda13.3+") typedef cuuint32_t CUlogicalEndpointId;
enum __wl_declared("cuda13.3+") CUlogicalEndpointIpcHandleType_enum {
    CU_LOGICAL_ENDPOINT_IPC_HANDLE_TYPE_NONE __wl_declared("cuda13.3+") = 0,
    CU_LOGICAL_ENDPOINT_IPC_HANDLE_TYPE_FABRIC __wl_declared("cuda13.3+") = 1,
};
__wl_declared("cuda13.3+") typedef enum CUlogicalEndpointIpcHandleType_enum CUlogicalEndpointIpcHandleType;
struct __wl_declared("cuda13.3+") CUlogicalEndpointFabricHandle_st {
    unsigned char data[64];
};
__wl_declared("cuda13.3+") typedef struct CUlogicalEndpointFabricHandle_st CUlogicalEndpointFabricHandle;
enum __wl_declared("cuda13.3+") CUlogicalEndpointType_enum {
    CU_LOGICAL_ENDPOINT_TYPE_INVALID __wl_declared("cuda13.3+") = 0,
    CU_LOGICAL_ENDPOINT_TYPE_UNICAST __wl_declared("cuda13.3+") = 1,
    CU_LOGICAL_ENDPOINT_TYPE_MULTICAST __wl_declared("cuda13.3+") = 2,
};
__wl_declared("cuda13.3+") typedef enum CUlogicalEndpointType_enum CUlogicalEndpointType;
enum __wl_declared("cuda13.3+") CUlogicalEndpointFlag_enum {
    CU_LOGICAL_ENDPOINT_FLAG_NONE __wl_declared("cuda13.3+") = 0,
    CU_LOGICAL_ENDPOINT_FLAG_COUNTED_OPS __wl_declared("cuda13.3+") = 1,
};
__wl_declared("cuda13.3+") typedef enum CUlogicalEndpointFlag_enum CUlogicalEndpointFlag;
struct __wl_declared("cuda13.3+") CUlogicalEndpointProp_struct {
    CUlogicalEndpointType type;
    union {
        struct {
            CUdevice device;
        } unicast;
        struct {
            unsigned numDevices;
        } multicast;
    };
    unsigned long long size;
    unsigned ipcHandleTypes;
    unsigned flags;
};
__wl_declared("cuda13.3+") typedef struct CUlogicalEndpointProp_struct CUlogicalEndpointProp;
enum __wl_declared("cuda13.5+") CUfabricCpyOperandType_enum {
    CU_FABRIC_COPY_OPERAND_TYPE_POINTER __wl_declared("cuda13.5+") = 1,
    CU_FABRIC_COPY_OPERAND_TYPE_LOGICAL_ENDPOINT __wl_declared("cuda13.5+") = 2,
    CU_FABRIC_COPY_OPERAND_TYPE_MAX __wl_declared("cuda13.5+") = 2147483647,
};
__wl_declared("cuda13.5+") typedef enum CUfabricCpyOperandType_enum CUfabricCpyOperandType;
struct __wl_declared("cuda13.5+") CUfabricCpyOperand_st {
    CUfabricCpyOperandType type;
    union {
        struct {
            CUdeviceptr ptr;
            CUmemLocation locHint;
        } ptr;
        struct {
            CUlogicalEndpointId id;
            cuuint64_t offset;
        } le;
    } op;
};
__wl_declared("cuda13.5+") typedef struct CUfabricCpyOperand_st CUfabricCpyOperand;
struct __wl_declared("cuda13.5+") CUDA_FABRIC_COPY_BATCH_OP_st {
    CUfabricCpyOperand src;
    CUfabricCpyOperand dst;
    unsigned long size;
    unsigned flags;
};
enum __wl_declared("cuda13.3+") CUgraphRecaptureStatus_enum {
    CU_GRAPH_RECAPTURE_ELIGIBLE_FOR_UPDATE __wl_declared("cuda13.3+") = 0,
    CU_GRAPH_RECAPTURE_INELIGIBLE_FOR_UPDATE __wl_declared("cuda13.3+") = 1,
    CU_GRAPH_RECAPTURE_ERROR __wl_declared("cuda13.3+") = 2,
};
__wl_declared("cuda13.3+") typedef enum CUgraphRecaptureStatus_enum CUgraphRecaptureStatus;
__wl_declared("cuda13.3+") typedef CUresult (*CUgraphRecaptureCallback)(void *, CUgraphNode, const CUgraphNodeParams *, const CUgraphNodeParams *, CUgraphRecaptureStatus);
enum __wl_declared("cuda12.4+") CUfunctionLoadingState_enum {
    CU_FUNCTION_LOADING_STATE_UNLOADED __wl_declared("cuda12.4+") = 0,
    CU_FUNCTION_LOADING_STATE_LOADED __wl_declared("cuda12.4+") = 1,
    CU_FUNCTION_LOADING_STATE_MAX __wl_declared("cuda12.4+") = 2,
};
__wl_declared("cuda12.4+") typedef enum CUfunctionLoadingState_enum CUfunctionLoadingState;
enum __wl_declared("cuda12.1+") CUcoredumpSettings_enum {
    CU_COREDUMP_ENABLE_ON_EXCEPTION __wl_declared("cuda12.1+") = 1,
    CU_COREDUMP_TRIGGER_HOST __wl_declared("cuda12.1+") = 2,
    CU_COREDUMP_LIGHTWEIGHT __wl_declared("cuda12.1+") = 3,
    CU_COREDUMP_ENABLE_USER_TRIGGER __wl_declared("cuda12.1+") = 4,
    CU_COREDUMP_FILE __wl_declared("cuda12.1+") = 5,
    CU_COREDUMP_PIPE __wl_declared("cuda12.1+") = 6,
    CU_COREDUMP_MAX __wl_declared("cuda12.1+ & !cuda12.5+") = 7,
    CU_COREDUMP_GENERATION_FLAGS __wl_declared("cuda12.5+") = 7,
    CU_COREDUMP_MAX __wl_declared("cuda12.5+") = 8,
};
__wl_declared("cuda12.1+") typedef enum CUcoredumpSettings_enum CUcoredumpSettings;
enum __wl_declared("cuda12.5+") CUCoredumpGenerationFlags {
    CU_COREDUMP_DEFAULT_FLAGS __wl_declared("cuda12.5+") = 0,
    CU_COREDUMP_SKIP_NONRELOCATED_ELF_IMAGES __wl_declared("cuda12.5+") = 1,
    CU_COREDUMP_SKIP_GLOBAL_MEMORY __wl_declared("cuda12.5+") = 2,
    CU_COREDUMP_SKIP_SHARED_MEMORY __wl_declared("cuda12.5+") = 4,
    CU_COREDUMP_SKIP_LOCAL_MEMORY __wl_declared("cuda12.5+") = 8,
    CU_COREDUMP_SKIP_ABORT __wl_declared("cuda12.5+") = 16,
    CU_COREDUMP_LIGHTWEIGHT_FLAGS __wl_declared("cuda12.5+ & !cuda12.6+") = 15,
    CU_COREDUMP_SKIP_CONSTBANK_MEMORY __wl_declared("cuda12.6+") = 32,
    CU_COREDUMP_GZIP_COMPRESS __wl_declared("cuda13.1+") = 64,
    CU_COREDUMP_FAULTED_CONTEXTS_ONLY __wl_declared("cuda13.3+") = 128,
    CU_COREDUMP_SKIP_TENSOR_MEMORY __wl_declared("cuda13.5+") = 256,
    CU_COREDUMP_NO_ERRBAR_AT_EXIT __wl_declared("cuda13.3+") = 1073741824,
    CU_COREDUMP_LOG_ONLY __wl_declared("cuda13.3+") = 2147483648,
    CU_COREDUMP_LIGHTWEIGHT_FLAGS __wl_declared("cuda13.5+") = 303,
    CU_COREDUMP_LIGHTWEIGHT_FLAGS __wl_declared("cuda12.6+ & !cuda13.5+") = 47,
};
__wl_declared("cuda12.5+") typedef enum CUCoredumpGenerationFlags CUCoredumpGenerationFlags;
__wl_declared("cuda13.2+") typedef struct CUcoredumpCallbackEntry_st *CUcoredumpCallbackHandle;
__wl_declared("cuda13.2+") typedef void (*CUcoredumpStatusCallback)(void *, int, CUdevice);
__wl_declared("cuda12.4+") typedef struct CUdevResourceDesc_st *CUdevResourceDesc;
__wl_declared("cuda12.4+") typedef enum {
    CU_GREEN_CTX_NONE __wl_declared("cuda13.3+") = 0,
    CU_GREEN_CTX_DEFAULT_STREAM __wl_declared("cuda12.4+") = 1,
} CUgreenCtxCreate_flags;
__wl_declared("cuda13.1+") typedef enum {
    CU_DEV_SM_RESOURCE_GROUP_DEFAULT __wl_declared("cuda13.1+") = 0,
    CU_DEV_SM_RESOURCE_GROUP_BACKFILL __wl_declared("cuda13.1+") = 1,
    CU_DEV_SM_RESOURCE_GROUP_LOCALITY_DOMAIN_ID __wl_declared("cuda13.4+") = 2,
    CU_DEV_SM_RESOURCE_GROUP_LOCALITY_DOMAIN_SUPPLEMENTAL_SMS __wl_declared("cuda13.5+") = 4,
} CUdevSmResourceGroup_flags;
__wl_declared("cuda13.1+") typedef enum {
    CU_DEV_SM_RESOURCE_SPLIT_IGNORE_SM_COSCHEDULING __wl_declared("cuda13.1+") = 1,
    CU_DEV_SM_RESOURCE_SPLIT_MAX_POTENTIAL_CLUSTER_SIZE __wl_declared("cuda13.1+") = 2,
} CUdevSmResourceSplitByCount_flags;
__wl_declared("cuda12.4+") typedef enum {
    CU_DEV_RESOURCE_TYPE_INVALID __wl_declared("cuda12.4+") = 0,
    CU_DEV_RESOURCE_TYPE_SM __wl_declared("cuda12.4+") = 1,
    CU_DEV_RESOURCE_TYPE_WORKQUEUE_CONFIG __wl_declared("cuda13.1+") = 1000,
    CU_DEV_RESOURCE_TYPE_WORKQUEUE __wl_declared("cuda13.1+") = 10000,
} CUdevResourceType;
__wl_declared("cuda12.5+ & !cuda13.1+") typedef enum {
    CU_DEV_SM_RESOURCE_SPLIT_IGNORE_SM_COSCHEDULING __wl_declared("cuda12.5+ & !cuda13.1+") = 1,
    CU_DEV_SM_RESOURCE_SPLIT_MAX_POTENTIAL_CLUSTER_SIZE __wl_declared("cuda12.5+ & !cuda13.1+") = 2,
} CUdevSmResourceSplit_flags;
struct __wl_declared("cuda12.4+") CUdevSmResource_st {
    unsigned smCount;
    __wl_declared("cuda13.0+") unsigned minSmPartitionSize;
    __wl_declared("cuda13.0+") unsigned smCoscheduledAlignment;
    __wl_declared("cuda13.1+") unsigned flags;
    __wl_declared("cuda13.4+") unsigned localityDomainId;
};
__wl_declared("cuda12.4+") typedef struct CUdevSmResource_st CUdevSmResource;
__wl_declared("cuda13.1+") typedef enum {
    CU_WORKQUEUE_SCOPE_DEVICE_CTX __wl_declared("cuda13.1+") = 0,
    CU_WORKQUEUE_SCOPE_GREEN_CTX_BALANCED __wl_declared("cuda13.1+") = 1,
} CUdevWorkqueueConfigScope;
struct __wl_declared("cuda13.1+") CUdevWorkqueueConfigResource_st {
    CUdevice device;
    unsigned wqConcurrencyLimit;
    CUdevWorkqueueConfigScope sharingScope;
};
__wl_declared("cuda13.1+") typedef struct CUdevWorkqueueConfigResource_st CUdevWorkqueueConfigResource;
struct __wl_declared("cuda13.1+") CUdevWorkqueueResource_st {
    unsigned char reserved[40];
};
__wl_declared("cuda13.1+") typedef struct CUdevWorkqueueResource_st CUdevWorkqueueResource;
struct __wl_declared("cuda13.1+") CU_DEV_SM_RESOURCE_GROUP_PARAMS_st {
    unsigned smCount;
    unsigned coscheduledSmCount;
    unsigned preferredCoscheduledSmCount;
    unsigned flags;
    __wl_declared("cuda13.1+ & !cuda13.4+") unsigned reserved[12];
    __wl_declared("cuda13.4+") unsigned localityDomainId;
    __wl_declared("cuda13.4+") unsigned reserved[11];
};
__wl_declared("cuda13.1+") typedef struct CU_DEV_SM_RESOURCE_GROUP_PARAMS_st CU_DEV_SM_RESOURCE_GROUP_PARAMS;
struct __wl_declared("cuda12.4+") CUdevResource_st {
    CUdevResourceType type;
    unsigned char _internal_padding[92];
    union {
        CUdevSmResource sm;
        __wl_declared("cuda12.4+ & !cuda13.1+") unsigned char _oversize[48];
        __wl_declared("cuda13.1+") CUdevWorkqueueConfigResource wqConfig;
        __wl_declared("cuda13.1+") CUdevWorkqueueResource wq;
        __wl_declared("cuda13.1+") unsigned char _oversize[40];
    };
    __wl_declared("cuda13.1+") struct CUdevResource_st *nextResource;
};
__wl_declared("cuda12.4+") typedef struct CUdevResource_st CUdevResource_v1;
__wl_declared("cuda12.4+") typedef CUdevResource_v1 CUdevResource;
enum __wl_declared("cuda12.9+") CUlogLevel_enum {
    CU_LOG_LEVEL_ERROR __wl_declared("cuda12.9+") = 0,
    CU_LOG_LEVEL_WARNING __wl_declared("cuda12.9+") = 1,
};
__wl_declared("cuda12.9+") typedef enum CUlogLevel_enum CUlogLevel;
__wl_declared("cuda12.9+") typedef struct CUlogsCallbackEntry_st *CUlogsCallbackHandle;
__wl_declared("cuda12.9+") typedef void (*CUlogsCallback)(void *, CUlogLevel, char *, unsigned long);
__wl_declared("cuda12.9+") typedef unsigned CUlogIterator;
