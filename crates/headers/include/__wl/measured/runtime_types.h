// The types of the runtime API. Written by `cargo xtask host-api`: do not edit.
#pragma once

enum cudaRoundMode {
    cudaRoundNearest = 0,
    cudaRoundZero = 1,
    cudaRoundPosInf = 2,
    cudaRoundMinInf = 3,
};
enum cudaError {
    cudaSuccess = 0,
    cudaErrorInvalidValue = 1,
    cudaErrorMemoryAllocation = 2,
    cudaErrorInitializationError = 3,
    cudaErrorCudartUnloading = 4,
    cudaErrorProfilerDisabled = 5,
    cudaErrorProfilerNotInitialized = 6,
    cudaErrorProfilerAlreadyStarted = 7,
    cudaErrorProfilerAlreadyStopped = 8,
    cudaErrorInvalidConfiguration = 9,
    cudaErrorVersionTranslation __wl_declared("cuda13.2+") = 10,
    cudaErrorInvalidPitchValue = 12,
    cudaErrorInvalidSymbol = 13,
    cudaErrorInvalidHostPointer = 16,
    cudaErrorInvalidDevicePointer = 17,
    cudaErrorInvalidTexture = 18,
    cudaErrorInvalidTextureBinding = 19,
    cudaErrorInvalidChannelDescriptor = 20,
    cudaErrorInvalidMemcpyDirection = 21,
    cudaErrorAddressOfConstant = 22,
    cudaErrorTextureFetchFailed = 23,
    cudaErrorTextureNotBound = 24,
    cudaErrorSynchronizationError = 25,
    cudaErrorInvalidFilterSetting = 26,
    cudaErrorInvalidNormSetting = 27,
    cudaErrorMixedDeviceExecution = 28,
    cudaErrorNotYetImplemented = 31,
    cudaErrorMemoryValueTooLarge = 32,
    cudaErrorStubLibrary = 34,
    cudaErrorInsufficientDriver = 35,
    cudaErrorCallRequiresNewerDriver = 36,
    cudaErrorInvalidSurface = 37,
    cudaErrorDuplicateVariableName = 43,
    cudaErrorDuplicateTextureName = 44,
    cudaErrorDuplicateSurfaceName = 45,
    cudaErrorDevicesUnavailable = 46,
    cudaErrorIncompatibleDriverContext = 49,
    cudaErrorMissingConfiguration = 52,
    cudaErrorPriorLaunchFailure = 53,
    cudaErrorLaunchMaxDepthExceeded = 65,
    cudaErrorLaunchFileScopedTex = 66,
    cudaErrorLaunchFileScopedSurf = 67,
    cudaErrorSyncDepthExceeded = 68,
    cudaErrorLaunchPendingCountExceeded = 69,
    cudaErrorInvalidDeviceFunction = 98,
    cudaErrorNoDevice = 100,
    cudaErrorInvalidDevice = 101,
    cudaErrorDeviceNotLicensed = 102,
    cudaErrorSoftwareValidityNotEstablished = 103,
    cudaErrorStartupFailure = 127,
    cudaErrorInvalidKernelImage = 200,
    cudaErrorDeviceUninitialized = 201,
    cudaErrorMapBufferObjectFailed = 205,
    cudaErrorUnmapBufferObjectFailed = 206,
    cudaErrorArrayIsMapped = 207,
    cudaErrorAlreadyMapped = 208,
    cudaErrorNoKernelImageForDevice = 209,
    cudaErrorAlreadyAcquired = 210,
    cudaErrorNotMapped = 211,
    cudaErrorNotMappedAsArray = 212,
    cudaErrorNotMappedAsPointer = 213,
    cudaErrorECCUncorrectable = 214,
    cudaErrorUnsupportedLimit = 215,
    cudaErrorDeviceAlreadyInUse = 216,
    cudaErrorPeerAccessUnsupported = 217,
    cudaErrorInvalidPtx = 218,
    cudaErrorInvalidGraphicsContext = 219,
    cudaErrorNvlinkUncorrectable = 220,
    cudaErrorJitCompilerNotFound = 221,
    cudaErrorUnsupportedPtxVersion = 222,
    cudaErrorJitCompilationDisabled = 223,
    cudaErrorUnsupportedExecAffinity = 224,
    cudaErrorUnsupportedDevSideSync __wl_declared("cuda12.1+") = 225,
    cudaErrorContained __wl_declared("cuda12.8+") = 226,
    cudaErrorInsufficientLoaderVersion __wl_declared("cuda13.4+") = 227,
    cudaErrorInvalidSource = 300,
    cudaErrorFileNotFound = 301,
    cudaErrorSharedObjectSymbolNotFound = 302,
    cudaErrorSharedObjectInitFailed = 303,
    cudaErrorOperatingSystem = 304,
    cudaErrorInvalidResourceHandle = 400,
    cudaErrorIllegalState = 401,
    cudaErrorLossyQuery __wl_declared("cuda12.3+") = 402,
    cudaErrorSymbolNotFound = 500,
    cudaErrorNotReady = 600,
    cudaErrorIllegalAddress = 700,
    cudaErrorLaunchOutOfResources = 701,
    cudaErrorLaunchTimeout = 702,
    cudaErrorLaunchIncompatibleTexturing = 703,
    cudaErrorPeerAccessAlreadyEnabled = 704,
    cudaErrorPeerAccessNotEnabled = 705,
    cudaErrorSetOnActiveProcess = 708,
    cudaErrorContextIsDestroyed = 709,
    cudaErrorAssert = 710,
    cudaErrorTooManyPeers = 711,
    cudaErrorHostMemoryAlreadyRegistered = 712,
    cudaErrorHostMemoryNotRegistered = 713,
    cudaErrorHardwareStackError = 714,
    cudaErrorIllegalInstruction = 715,
    cudaErrorMisalignedAddress = 716,
    cudaErrorInvalidAddressSpace = 717,
    cudaErrorInvalidPc = 718,
    cudaErrorLaunchFailure = 719,
    cudaErrorCooperativeLaunchTooLarge = 720,
    cudaErrorTensorMemoryLeak __wl_declared("cuda12.8+") = 721,
    cudaErrorNotPermitted = 800,
    cudaErrorNotSupported = 801,
    cudaErrorSystemNotReady = 802,
    cudaErrorSystemDriverMismatch = 803,
    cudaErrorCompatNotSupportedOnDevice = 804,
    cudaErrorMpsConnectionFailed = 805,
    cudaErrorMpsRpcFailure = 806,
    cudaErrorMpsServerNotReady = 807,
    cudaErrorMpsMaxClientsReached = 808,
    cudaErrorMpsMaxConnectionsReached = 809,
    cudaErrorMpsClientTerminated = 810,
    cudaErrorCdpNotSupported __wl_declared("cuda12.0+") = 811,
    cudaErrorCdpVersionMismatch __wl_declared("cuda12.0+") = 812,
    cudaErrorStreamCaptureUnsupported = 900,
    cudaErrorStreamCaptureInvalidated = 901,
    cudaErrorStreamCaptureMerge = 902,
    cudaErrorStreamCaptureUnmatched = 903,
    cudaErrorStreamCaptureUnjoined = 904,
    cudaErrorStreamCaptureIsolation = 905,
    cudaErrorStreamCaptureImplicit = 906,
    cudaErrorCapturedEvent = 907,
    cudaErrorStreamCaptureWrongThread = 908,
    cudaErrorTimeout = 909,
    cudaErrorGraphExecUpdateFailure = 910,
    cudaErrorExternalDevice = 911,
    cudaErrorInvalidClusterSize = 912,
    cudaErrorFunctionNotLoaded __wl_declared("cuda12.6+") = 913,
    cudaErrorInvalidResourceType __wl_declared("cuda12.6+") = 914,
    cudaErrorInvalidResourceConfiguration __wl_declared("cuda12.6+") = 915,
    cudaErrorStreamDetached __wl_declared("cuda13.1+") = 917,
    cudaErrorGraphRecaptureFailure __wl_declared("cuda13.3+") = 918,
    cudaErrorFabricNotReady __wl_declared("cuda13.4+") = 919,
    cudaErrorUnknown = 999,
    cudaErrorApiFailureBase = 10000,
};
enum cudaChannelFormatKind {
    cudaChannelFormatKindSigned = 0,
    cudaChannelFormatKindUnsigned = 1,
    cudaChannelFormatKindFloat = 2,
    cudaChannelFormatKindNone = 3,
    cudaChannelFormatKindNV12 = 4,
    cudaChannelFormatKindUnsignedNormalized8X1 = 5,
    cudaChannelFormatKindUnsignedNormalized8X2 = 6,
    cudaChannelFormatKindUnsignedNormalized8X4 = 7,
    cudaChannelFormatKindUnsignedNormalized16X1 = 8,
    cudaChannelFormatKindUnsignedNormalized16X2 = 9,
    cudaChannelFormatKindUnsignedNormalized16X4 = 10,
    cudaChannelFormatKindSignedNormalized8X1 = 11,
    cudaChannelFormatKindSignedNormalized8X2 = 12,
    cudaChannelFormatKindSignedNormalized8X4 = 13,
    cudaChannelFormatKindSignedNormalized16X1 = 14,
    cudaChannelFormatKindSignedNormalized16X2 = 15,
    cudaChannelFormatKindSignedNormalized16X4 = 16,
    cudaChannelFormatKindUnsignedBlockCompressed1 = 17,
    cudaChannelFormatKindUnsignedBlockCompressed1SRGB = 18,
    cudaChannelFormatKindUnsignedBlockCompressed2 = 19,
    cudaChannelFormatKindUnsignedBlockCompressed2SRGB = 20,
    cudaChannelFormatKindUnsignedBlockCompressed3 = 21,
    cudaChannelFormatKindUnsignedBlockCompressed3SRGB = 22,
    cudaChannelFormatKindUnsignedBlockCompressed4 = 23,
    cudaChannelFormatKindSignedBlockCompressed4 = 24,
    cudaChannelFormatKindUnsignedBlockCompressed5 = 25,
    cudaChannelFormatKindSignedBlockCompressed5 = 26,
    cudaChannelFormatKindUnsignedBlockCompressed6H = 27,
    cudaChannelFormatKindSignedBlockCompressed6H = 28,
    cudaChannelFormatKindUnsignedBlockCompressed7 = 29,
    cudaChannelFormatKindUnsignedBlockCompressed7SRGB = 30,
    cudaChannelFormatKindUnsignedNormalized1010102 __wl_declared("cuda12.8+") = 31,
    cudaChannelFormatKindUnsigned8Packed422 __wl_declared("cuda13.3+") = 32,
    cudaChannelFormatKindUnsigned8Packed444 __wl_declared("cuda13.3+") = 33,
    cudaChannelFormatKindUnsigned8SemiPlanar420 __wl_declared("cuda13.3+") = 34,
    cudaChannelFormatKindUnsigned16SemiPlanar420 __wl_declared("cuda13.3+") = 35,
    cudaChannelFormatKindUnsigned8SemiPlanar422 __wl_declared("cuda13.3+") = 36,
    cudaChannelFormatKindUnsigned16SemiPlanar422 __wl_declared("cuda13.3+") = 37,
    cudaChannelFormatKindUnsigned8SemiPlanar444 __wl_declared("cuda13.3+") = 38,
    cudaChannelFormatKindUnsigned16SemiPlanar444 __wl_declared("cuda13.3+") = 39,
    cudaChannelFormatKindUnsigned8Planar420 __wl_declared("cuda13.3+") = 40,
    cudaChannelFormatKindUnsigned16Planar420 __wl_declared("cuda13.3+") = 41,
    cudaChannelFormatKindUnsigned8Planar422 __wl_declared("cuda13.3+") = 42,
    cudaChannelFormatKindUnsigned16Planar422 __wl_declared("cuda13.3+") = 43,
    cudaChannelFormatKindUnsigned8Planar444 __wl_declared("cuda13.3+") = 44,
    cudaChannelFormatKindUnsigned16Planar444 __wl_declared("cuda13.3+") = 45,
};
__wl_declared("cuda13.1+") typedef struct CUdevResourceDesc_st *cudaDevResourceDesc_t;
__wl_declared("cuda13.1+") typedef struct cudaExecutionContext_st *cudaExecutionContext_t;
struct cudaChannelFormatDesc {
    int x;
    int y;
    int z;
    int w;
    enum cudaChannelFormatKind f;
};
typedef struct cudaArray *cudaArray_t;
typedef const struct cudaArray *cudaArray_const_t;
struct cudaArray;
typedef struct cudaMipmappedArray *cudaMipmappedArray_t;
typedef const struct cudaMipmappedArray *cudaMipmappedArray_const_t;
struct cudaMipmappedArray;
struct cudaArraySparseProperties {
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
struct cudaArrayMemoryRequirements {
    unsigned long size;
    unsigned long alignment;
    unsigned reserved[4];
};
enum cudaMemoryType {
    cudaMemoryTypeUnregistered = 0,
    cudaMemoryTypeHost = 1,
    cudaMemoryTypeDevice = 2,
    cudaMemoryTypeManaged = 3,
};
enum cudaMemcpyKind {
    cudaMemcpyHostToHost = 0,
    cudaMemcpyHostToDevice = 1,
    cudaMemcpyDeviceToHost = 2,
    cudaMemcpyDeviceToDevice = 3,
    cudaMemcpyDefault = 4,
};
struct cudaPitchedPtr {
    void *ptr;
    unsigned long pitch;
    unsigned long xsize;
    unsigned long ysize;
};
struct cudaExtent {
    unsigned long width;
    unsigned long height;
    unsigned long depth;
};
struct cudaPos {
    unsigned long x;
    unsigned long y;
    unsigned long z;
};
struct cudaMemcpy3DParms {
    cudaArray_t srcArray;
    struct cudaPos srcPos;
    struct cudaPitchedPtr srcPtr;
    cudaArray_t dstArray;
    struct cudaPos dstPos;
    struct cudaPitchedPtr dstPtr;
    struct cudaExtent extent;
    enum cudaMemcpyKind kind;
};
struct __wl_declared("cuda12.2+") cudaMemcpyNodeParams {
    int flags;
    __wl_declared("cuda13.1+") int reserved;
    __wl_declared("cuda12.2+ & !cuda13.1+") int reserved[3];
    __wl_declared("cuda13.1+") cudaExecutionContext_t ctx;
    struct cudaMemcpy3DParms copyParams;
};
struct cudaMemcpy3DPeerParms {
    cudaArray_t srcArray;
    struct cudaPos srcPos;
    struct cudaPitchedPtr srcPtr;
    int srcDevice;
    cudaArray_t dstArray;
    struct cudaPos dstPos;
    struct cudaPitchedPtr dstPtr;
    int dstDevice;
    struct cudaExtent extent;
};
struct cudaMemsetParams {
    void *dst;
    unsigned long pitch;
    unsigned value;
    unsigned elementSize;
    unsigned long width;
    unsigned long height;
};
struct __wl_declared("cuda12.2+") cudaMemsetParamsV2 {
    void *dst;
    unsigned long pitch;
    unsigned value;
    unsigned elementSize;
    unsigned long width;
    unsigned long height;
    __wl_declared("cuda13.1+") cudaExecutionContext_t ctx;
};
enum cudaAccessProperty {
    cudaAccessPropertyNormal = 0,
    cudaAccessPropertyStreaming = 1,
    cudaAccessPropertyPersisting = 2,
};
struct cudaAccessPolicyWindow {
    void *base_ptr;
    unsigned long num_bytes;
    float hitRatio;
    enum cudaAccessProperty hitProp;
    enum cudaAccessProperty missProp;
};
typedef void (*cudaHostFn_t)(void *);
struct cudaHostNodeParams {
    cudaHostFn_t fn;
    void *userData;
};
struct __wl_declared("cuda12.2+") cudaHostNodeParamsV2 {
    cudaHostFn_t fn;
    void *userData;
    __wl_declared("cuda13.2+") unsigned syncMode;
    __wl_declared("cuda13.4+") cudaExecutionContext_t ctx;
};
enum cudaStreamCaptureStatus {
    cudaStreamCaptureStatusNone = 0,
    cudaStreamCaptureStatusActive = 1,
    cudaStreamCaptureStatusInvalidated = 2,
};
enum __wl_declared("cuda13.3+") cudaGraphRecaptureStatus {
    cudaGraphRecaptureEligibleForUpdate __wl_declared("cuda13.3+") = 0,
    cudaGraphRecaptureIneligibleForUpdate __wl_declared("cuda13.3+") = 1,
    cudaGraphRecaptureError __wl_declared("cuda13.3+") = 2,
};
enum cudaStreamCaptureMode {
    cudaStreamCaptureModeGlobal = 0,
    cudaStreamCaptureModeThreadLocal = 1,
    cudaStreamCaptureModeRelaxed = 2,
};
enum cudaSynchronizationPolicy {
    cudaSyncPolicyAuto = 1,
    cudaSyncPolicySpin = 2,
    cudaSyncPolicyYield = 3,
    cudaSyncPolicyBlockingSync = 4,
};
enum cudaClusterSchedulingPolicy {
    cudaClusterSchedulingPolicyDefault = 0,
    cudaClusterSchedulingPolicySpread = 1,
    cudaClusterSchedulingPolicyLoadBalancing = 2,
    cudaClusterSchedulingPolicyRubinDsmemLocality __wl_declared("cuda13.4+") = 3,
};
enum cudaStreamUpdateCaptureDependenciesFlags {
    cudaStreamAddCaptureDependencies = 0,
    cudaStreamSetCaptureDependencies = 1,
};
enum cudaUserObjectFlags {
    cudaUserObjectNoDestructorSync = 1,
};
enum cudaUserObjectRetainFlags {
    cudaGraphUserObjectMove = 1,
};
enum __wl_declared("cuda13.2+") cudaHostTaskSyncMode {
    cudaHostTaskBlocking __wl_declared("cuda13.2+") = 0,
    cudaHostTaskSpinWait __wl_declared("cuda13.2+") = 1,
};
struct cudaGraphicsResource;
enum cudaGraphicsRegisterFlags {
    cudaGraphicsRegisterFlagsNone = 0,
    cudaGraphicsRegisterFlagsReadOnly = 1,
    cudaGraphicsRegisterFlagsWriteDiscard = 2,
    cudaGraphicsRegisterFlagsSurfaceLoadStore = 4,
    cudaGraphicsRegisterFlagsTextureGather = 8,
};
enum cudaGraphicsMapFlags {
    cudaGraphicsMapFlagsNone = 0,
    cudaGraphicsMapFlagsReadOnly = 1,
    cudaGraphicsMapFlagsWriteDiscard = 2,
};
enum cudaGraphicsCubeFace {
    cudaGraphicsCubeFacePositiveX = 0,
    cudaGraphicsCubeFaceNegativeX = 1,
    cudaGraphicsCubeFacePositiveY = 2,
    cudaGraphicsCubeFaceNegativeY = 3,
    cudaGraphicsCubeFacePositiveZ = 4,
    cudaGraphicsCubeFaceNegativeZ = 5,
};
enum cudaResourceType {
    cudaResourceTypeArray = 0,
    cudaResourceTypeMipmappedArray = 1,
    cudaResourceTypeLinear = 2,
    cudaResourceTypePitch2D = 3,
};
enum cudaResourceViewFormat {
    cudaResViewFormatNone = 0,
    cudaResViewFormatUnsignedChar1 = 1,
    cudaResViewFormatUnsignedChar2 = 2,
    cudaResViewFormatUnsignedChar4 = 3,
    cudaResViewFormatSignedChar1 = 4,
    cudaResViewFormatSignedChar2 = 5,
    cudaResViewFormatSignedChar4 = 6,
    cudaResViewFormatUnsignedShort1 = 7,
    cudaResViewFormatUnsignedShort2 = 8,
    cudaResViewFormatUnsignedShort4 = 9,
    cudaResViewFormatSignedShort1 = 10,
    cudaResViewFormatSignedShort2 = 11,
    cudaResViewFormatSignedShort4 = 12,
    cudaResViewFormatUnsignedInt1 = 13,
    cudaResViewFormatUnsignedInt2 = 14,
    cudaResViewFormatUnsignedInt4 = 15,
    cudaResViewFormatSignedInt1 = 16,
    cudaResViewFormatSignedInt2 = 17,
    cudaResViewFormatSignedInt4 = 18,
    cudaResViewFormatHalf1 = 19,
    cudaResViewFormatHalf2 = 20,
    cudaResViewFormatHalf4 = 21,
    cudaResViewFormatFloat1 = 22,
    cudaResViewFormatFloat2 = 23,
    cudaResViewFormatFloat4 = 24,
    cudaResViewFormatUnsignedBlockCompressed1 = 25,
    cudaResViewFormatUnsignedBlockCompressed2 = 26,
    cudaResViewFormatUnsignedBlockCompressed3 = 27,
    cudaResViewFormatUnsignedBlockCompressed4 = 28,
    cudaResViewFormatSignedBlockCompressed4 = 29,
    cudaResViewFormatUnsignedBlockCompressed5 = 30,
    cudaResViewFormatSignedBlockCompressed5 = 31,
    cudaResViewFormatUnsignedBlockCompressed6H = 32,
    cudaResViewFormatSignedBlockCompressed6H = 33,
    cudaResViewFormatUnsignedBlockCompressed7 = 34,
};
struct cudaResourceDesc {
    enum cudaResourceType resType;
    union {
        struct {
            cudaArray_t array;
        } array;
        struct {
            cudaMipmappedArray_t mipmap;
        } mipmap;
        struct {
            void *devPtr;
            struct cudaChannelFormatDesc desc;
            unsigned long sizeInBytes;
        } linear;
        struct {
            void *devPtr;
            struct cudaChannelFormatDesc desc;
            unsigned long width;
            unsigned long height;
            unsigned long pitchInBytes;
        } pitch2D;
        __wl_declared("cuda13.0+") struct {
            int reserved[32];
        } reserved;
    } res;
    __wl_declared("cuda13.0+") unsigned flags;
};
struct cudaResourceViewDesc {
    enum cudaResourceViewFormat format;
    unsigned long width;
    unsigned long height;
    unsigned long depth;
    unsigned firstMipmapLevel;
    unsigned lastMipmapLevel;
    unsigned firstLayer;
    unsigned lastLayer;
    __wl_declared("cuda13.0+") unsigned reserved[16];
};
enum __wl_declared("cuda13.2+") cudaSharedMemoryMode {
    cudaSharedMemoryModeDefault __wl_declared("cuda13.2+") = 0,
    cudaSharedMemoryModeRequirePortable __wl_declared("cuda13.2+") = 1,
    cudaSharedMemoryModeAllowNonPortable __wl_declared("cuda13.2+") = 2,
    cudaSharedMemoryModeAllowOversizedSharedMemory __wl_declared("cuda13.4+") = 3,
    cudaSharedMemoryModePreferOversizedSharedMemory __wl_declared("cuda13.4+") = 4,
};
__wl_declared("cuda13.2+") typedef enum cudaSharedMemoryMode cudaSharedMemoryMode;
struct cudaPointerAttributes {
    enum cudaMemoryType type;
    int device;
    void *devicePointer;
    void *hostPointer;
    __wl_declared("cuda13.0+ & !cuda13.4+") long reserved[8];
    union __wl_declared("cuda13.4+") {
        int localityDomainOrdinal;
        long unused;
    };
    __wl_declared("cuda13.4+") long reserved[7];
};
struct cudaFuncAttributes {
    unsigned long sharedSizeBytes;
    unsigned long constSizeBytes;
    unsigned long localSizeBytes;
    int maxThreadsPerBlock;
    int numRegs;
    int ptxVersion;
    int binaryVersion;
    int cacheModeCA;
    int maxDynamicSharedSizeBytes;
    int preferredShmemCarveout;
    __wl_declared("cuda12.0+") int clusterDimMustBeSet;
    __wl_declared("cuda12.0+") int requiredClusterWidth;
    __wl_declared("cuda12.0+") int requiredClusterHeight;
    __wl_declared("cuda12.0+") int requiredClusterDepth;
    __wl_declared("cuda12.0+") int clusterSchedulingPolicyPreference;
    __wl_declared("cuda12.0+") int nonPortableClusterSizeAllowed;
    __wl_declared("cuda12.0+ & !cuda13.2+") int reserved[16];
    __wl_declared("cuda13.2+ & !cuda13.3+") int reserved0;
    __wl_declared("cuda13.2+ & !cuda13.3+") int reserved[15];
    __wl_declared("cuda13.3+") int deviceNodeUpdateStatus;
    __wl_declared("cuda13.3+ & !cuda13.4+") int reserved1;
    __wl_declared("cuda13.4+") cudaSharedMemoryMode sharedMemoryMode;
    __wl_declared("cuda13.3+") int reserved[14];
};
enum cudaFuncAttribute {
    cudaFuncAttributeMaxDynamicSharedMemorySize = 8,
    cudaFuncAttributePreferredSharedMemoryCarveout = 9,
    cudaFuncAttributeClusterDimMustBeSet = 10,
    cudaFuncAttributeRequiredClusterWidth = 11,
    cudaFuncAttributeRequiredClusterHeight = 12,
    cudaFuncAttributeRequiredClusterDepth = 13,
    cudaFuncAttributeNonPortableClusterSizeAllowed = 14,
    cudaFuncAttributeClusterSchedulingPolicyPreference = 15,
    cudaFuncAttributeMax __wl_declared("!cuda13.4+") = 16,
    cudaFuncAttributeSharedMemoryMode __wl_declared("cuda13.4+") = 16,
    cudaFuncAttributeMax __wl_declared("cuda13.4+") = 17,
};
enum cudaFuncCache {
    cudaFuncCachePreferNone = 0,
    cudaFuncCachePreferShared = 1,
    cudaFuncCachePreferL1 = 2,
    cudaFuncCachePreferEqual = 3,
};
enum cudaSharedMemConfig {
    cudaSharedMemBankSizeDefault = 0,
    cudaSharedMemBankSizeFourByte = 1,
    cudaSharedMemBankSizeEightByte = 2,
};
enum cudaSharedCarveout {
    cudaSharedmemCarveoutDefault = -1,
    cudaSharedmemCarveoutMaxShared = 100,
    cudaSharedmemCarveoutMaxL1 = 0,
};
enum cudaComputeMode {
    cudaComputeModeDefault = 0,
    cudaComputeModeExclusive = 1,
    cudaComputeModeProhibited = 2,
    cudaComputeModeExclusiveProcess = 3,
};
enum cudaLimit {
    cudaLimitStackSize = 0,
    cudaLimitPrintfFifoSize = 1,
    cudaLimitMallocHeapSize = 2,
    cudaLimitDevRuntimeSyncDepth = 3,
    cudaLimitDevRuntimePendingLaunchCount = 4,
    cudaLimitMaxL2FetchGranularity = 5,
    cudaLimitPersistingL2CacheSize = 6,
    cudaLimitPerBlockMemorySize __wl_declared("cuda13.4+") = 10,
};
enum cudaMemoryAdvise {
    cudaMemAdviseSetReadMostly = 1,
    cudaMemAdviseUnsetReadMostly = 2,
    cudaMemAdviseSetPreferredLocation = 3,
    cudaMemAdviseUnsetPreferredLocation = 4,
    cudaMemAdviseSetAccessedBy = 5,
    cudaMemAdviseUnsetAccessedBy = 6,
};
enum cudaMemRangeAttribute {
    cudaMemRangeAttributeReadMostly = 1,
    cudaMemRangeAttributePreferredLocation = 2,
    cudaMemRangeAttributeAccessedBy = 3,
    cudaMemRangeAttributeLastPrefetchLocation = 4,
    cudaMemRangeAttributePreferredLocationType __wl_declared("cuda12.2+") = 5,
    cudaMemRangeAttributePreferredLocationId __wl_declared("cuda12.2+") = 6,
    cudaMemRangeAttributeLastPrefetchLocationType __wl_declared("cuda12.2+") = 7,
    cudaMemRangeAttributeLastPrefetchLocationId __wl_declared("cuda12.2+") = 8,
};
enum __wl_declared("!cuda12.0+") cudaOutputMode {
    cudaKeyValuePair __wl_declared("!cuda12.0+") = 0,
    cudaCSV __wl_declared("!cuda12.0+") = 1,
};
enum cudaFlushGPUDirectRDMAWritesOptions {
    cudaFlushGPUDirectRDMAWritesOptionHost = 1,
    cudaFlushGPUDirectRDMAWritesOptionMemOps = 2,
};
enum cudaGPUDirectRDMAWritesOrdering {
    cudaGPUDirectRDMAWritesOrderingNone = 0,
    cudaGPUDirectRDMAWritesOrderingOwner = 100,
    cudaGPUDirectRDMAWritesOrderingAllDevices = 200,
};
enum cudaFlushGPUDirectRDMAWritesScope {
    cudaFlushGPUDirectRDMAWritesToOwner = 100,
    cudaFlushGPUDirectRDMAWritesToAllDevices = 200,
};
enum cudaFlushGPUDirectRDMAWritesTarget {
    cudaFlushGPUDirectRDMAWritesTargetCurrentDevice = 0,
};
enum cudaDeviceAttr {
    cudaDevAttrMaxThreadsPerBlock = 1,
    cudaDevAttrMaxBlockDimX = 2,
    cudaDevAttrMaxBlockDimY = 3,
    cudaDevAttrMaxBlockDimZ = 4,
    cudaDevAttrMaxGridDimX = 5,
    cudaDevAttrMaxGridDimY = 6,
    cudaDevAttrMaxGridDimZ = 7,
    cudaDevAttrMaxSharedMemoryPerBlock = 8,
    cudaDevAttrTotalConstantMemory = 9,
    cudaDevAttrWarpSize = 10,
    cudaDevAttrMaxPitch = 11,
    cudaDevAttrMaxRegistersPerBlock = 12,
    cudaDevAttrClockRate = 13,
    cudaDevAttrTextureAlignment = 14,
    cudaDevAttrGpuOverlap = 15,
    cudaDevAttrMultiProcessorCount = 16,
    cudaDevAttrKernelExecTimeout = 17,
    cudaDevAttrIntegrated = 18,
    cudaDevAttrCanMapHostMemory = 19,
    cudaDevAttrComputeMode = 20,
    cudaDevAttrMaxTexture1DWidth = 21,
    cudaDevAttrMaxTexture2DWidth = 22,
    cudaDevAttrMaxTexture2DHeight = 23,
    cudaDevAttrMaxTexture3DWidth = 24,
    cudaDevAttrMaxTexture3DHeight = 25,
    cudaDevAttrMaxTexture3DDepth = 26,
    cudaDevAttrMaxTexture2DLayeredWidth = 27,
    cudaDevAttrMaxTexture2DLayeredHeight = 28,
    cudaDevAttrMaxTexture2DLayeredLayers = 29,
    cudaDevAttrSurfaceAlignment = 30,
    cudaDevAttrConcurrentKernels = 31,
    cudaDevAttrEccEnabled = 32,
    cudaDevAttrPciBusId = 33,
    cudaDevAttrPciDeviceId = 34,
    cudaDevAttrTccDriver = 35,
    cudaDevAttrMemoryClockRate = 36,
    cudaDevAttrGlobalMemoryBusWidth = 37,
    cudaDevAttrL2CacheSize = 38,
    cudaDevAttrMaxThreadsPerMultiProcessor = 39,
    cudaDevAttrAsyncEngineCount = 40,
    cudaDevAttrUnifiedAddressing = 41,
    cudaDevAttrMaxTexture1DLayeredWidth = 42,
    cudaDevAttrMaxTexture1DLayeredLayers = 43,
    cudaDevAttrMaxTexture2DGatherWidth = 45,
    cudaDevAttrMaxTexture2DGatherHeight = 46,
    cudaDevAttrMaxTexture3DWidthAlt = 47,
    cudaDevAttrMaxTexture3DHeightAlt = 48,
    cudaDevAttrMaxTexture3DDepthAlt = 49,
    cudaDevAttrPciDomainId = 50,
    cudaDevAttrTexturePitchAlignment = 51,
    cudaDevAttrMaxTextureCubemapWidth = 52,
    cudaDevAttrMaxTextureCubemapLayeredWidth = 53,
    cudaDevAttrMaxTextureCubemapLayeredLayers = 54,
    cudaDevAttrMaxSurface1DWidth = 55,
    cudaDevAttrMaxSurface2DWidth = 56,
    cudaDevAttrMaxSurface2DHeight = 57,
    cudaDevAttrMaxSurface3DWidth = 58,
    cudaDevAttrMaxSurface3DHeight = 59,
    cudaDevAttrMaxSurface3DDepth = 60,
    cudaDevAttrMaxSurface1DLayeredWidth = 61,
    cudaDevAttrMaxSurface1DLayeredLayers = 62,
    cudaDevAttrMaxSurface2DLayeredWidth = 63,
    cudaDevAttrMaxSurface2DLayeredHeight = 64,
    cudaDevAttrMaxSurface2DLayeredLayers = 65,
    cudaDevAttrMaxSurfaceCubemapWidth = 66,
    cudaDevAttrMaxSurfaceCubemapLayeredWidth = 67,
    cudaDevAttrMaxSurfaceCubemapLayeredLayers = 68,
    cudaDevAttrMaxTexture1DLinearWidth = 69,
    cudaDevAttrMaxTexture2DLinearWidth = 70,
    cudaDevAttrMaxTexture2DLinearHeight = 71,
    cudaDevAttrMaxTexture2DLinearPitch = 72,
    cudaDevAttrMaxTexture2DMipmappedWidth = 73,
    cudaDevAttrMaxTexture2DMipmappedHeight = 74,
    cudaDevAttrComputeCapabilityMajor = 75,
    cudaDevAttrComputeCapabilityMinor = 76,
    cudaDevAttrMaxTexture1DMipmappedWidth = 77,
    cudaDevAttrStreamPrioritiesSupported = 78,
    cudaDevAttrGlobalL1CacheSupported = 79,
    cudaDevAttrLocalL1CacheSupported = 80,
    cudaDevAttrMaxSharedMemoryPerMultiprocessor = 81,
    cudaDevAttrMaxRegistersPerMultiprocessor = 82,
    cudaDevAttrManagedMemory = 83,
    cudaDevAttrIsMultiGpuBoard = 84,
    cudaDevAttrMultiGpuBoardGroupID = 85,
    cudaDevAttrHostNativeAtomicSupported = 86,
    cudaDevAttrSingleToDoublePrecisionPerfRatio = 87,
    cudaDevAttrPageableMemoryAccess = 88,
    cudaDevAttrConcurrentManagedAccess = 89,
    cudaDevAttrComputePreemptionSupported = 90,
    cudaDevAttrCanUseHostPointerForRegisteredMem = 91,
    cudaDevAttrReserved92 = 92,
    cudaDevAttrReserved93 = 93,
    cudaDevAttrReserved94 = 94,
    cudaDevAttrCooperativeLaunch = 95,
    cudaDevAttrCooperativeMultiDeviceLaunch __wl_declared("!cuda13.0+") = 96,
    cudaDevAttrReserved96 __wl_declared("cuda13.0+") = 96,
    cudaDevAttrMaxSharedMemoryPerBlockOptin = 97,
    cudaDevAttrCanFlushRemoteWrites = 98,
    cudaDevAttrHostRegisterSupported = 99,
    cudaDevAttrPageableMemoryAccessUsesHostPageTables = 100,
    cudaDevAttrDirectManagedMemAccessFromHost = 101,
    cudaDevAttrMaxBlocksPerMultiprocessor = 106,
    cudaDevAttrMaxPersistingL2CacheSize = 108,
    cudaDevAttrMaxAccessPolicyWindowSize = 109,
    cudaDevAttrReservedSharedMemoryPerBlock = 111,
    cudaDevAttrSparseCudaArraySupported = 112,
    cudaDevAttrHostRegisterReadOnlySupported = 113,
    cudaDevAttrTimelineSemaphoreInteropSupported = 114,
    cudaDevAttrMaxTimelineSemaphoreInteropSupported __wl_declared("!cuda13.0+") = 114,
    cudaDevAttrMemoryPoolsSupported = 115,
    cudaDevAttrGPUDirectRDMASupported = 116,
    cudaDevAttrGPUDirectRDMAFlushWritesOptions = 117,
    cudaDevAttrGPUDirectRDMAWritesOrdering = 118,
    cudaDevAttrMemoryPoolSupportedHandleTypes = 119,
    cudaDevAttrClusterLaunch = 120,
    cudaDevAttrDeferredMappingCudaArraySupported = 121,
    cudaDevAttrMax __wl_declared("!cuda12.0+") = 122,
    cudaDevAttrReserved122 __wl_declared("cuda12.0+") = 122,
    cudaDevAttrReserved123 __wl_declared("cuda12.0+") = 123,
    cudaDevAttrReserved124 __wl_declared("cuda12.0+") = 124,
    cudaDevAttrIpcEventSupport __wl_declared("cuda12.0+") = 125,
    cudaDevAttrMemSyncDomainCount __wl_declared("cuda12.0+") = 126,
    cudaDevAttrMax __wl_declared("cuda12.0+ & !cuda12.1+") = 127,
    cudaDevAttrReserved127 __wl_declared("cuda12.1+") = 127,
    cudaDevAttrReserved128 __wl_declared("cuda12.1+") = 128,
    cudaDevAttrReserved129 __wl_declared("cuda12.1+") = 129,
    cudaDevAttrNumaConfig __wl_declared("cuda12.2+") = 130,
    cudaDevAttrNumaId __wl_declared("cuda12.2+") = 131,
    cudaDevAttrReserved132 __wl_declared("cuda12.1+") = 132,
    cudaDevAttrMax __wl_declared("cuda12.1+ & !cuda12.2+") = 133,
    cudaDevAttrMpsEnabled __wl_declared("cuda12.3+") = 133,
    cudaDevAttrHostNumaId __wl_declared("cuda12.2+") = 134,
    cudaDevAttrMax __wl_declared("cuda12.2+ & !cuda12.5+") = 135,
    cudaDevAttrD3D12CigSupported __wl_declared("cuda12.5+") = 135,
    cudaDevAttrMax __wl_declared("cuda12.5+ & !cuda12.8+") = 136,
    cudaDevAttrVulkanCigSupported __wl_declared("cuda12.9+") = 138,
    cudaDevAttrGpuPciDeviceId __wl_declared("cuda12.8+") = 139,
    cudaDevAttrGpuPciSubsystemId __wl_declared("cuda12.8+") = 140,
    cudaDevAttrReserved141 __wl_declared("cuda12.9+") = 141,
    cudaDevAttrHostNumaMemoryPoolsSupported __wl_declared("cuda12.9+") = 142,
    cudaDevAttrHostNumaMultinodeIpcSupported __wl_declared("cuda12.8+") = 143,
    cudaDevAttrMax __wl_declared("cuda12.8+ & !cuda13.0+") = 144,
    cudaDevAttrHostMemoryPoolsSupported __wl_declared("cuda13.0+") = 144,
    cudaDevAttrReserved145 __wl_declared("cuda13.0+") = 145,
    cudaDevAttrOnlyPartialHostNativeAtomicSupported __wl_declared("cuda13.0+") = 147,
    cudaDevAttrMax __wl_declared("cuda13.0+ & !cuda13.3+") = 148,
    cudaDevAttrAtomicReductionSupported __wl_declared("cuda13.3+") = 148,
    cudaDevAttrLocalityDomainCount __wl_declared("cuda13.4+") = 149,
    cudaDevAttrOversizedSharedMemoryPerBlock __wl_declared("cuda13.4+") = 150,
    cudaDevAttrCigStreamsSupported __wl_declared("cuda13.3+") = 151,
    cudaDevAttrMax __wl_declared("cuda13.3+ & !cuda13.4+") = 152,
    cudaDevAttrLocalityDomainMultiprocessorCount __wl_declared("cuda13.4+") = 157,
    cudaDevAttrMax __wl_declared("cuda13.4+ & !cuda13.5+") = 158,
    cudaDevAttrTensorMapLargeTensorMinSize __wl_declared("cuda13.5+") = 160,
    cudaDevAttrMax __wl_declared("cuda13.5+") = 161,
};
enum cudaMemPoolAttr {
    cudaMemPoolReuseFollowEventDependencies = 1,
    cudaMemPoolReuseAllowOpportunistic = 2,
    cudaMemPoolReuseAllowInternalDependencies = 3,
    cudaMemPoolAttrReleaseThreshold = 4,
    cudaMemPoolAttrReservedMemCurrent = 5,
    cudaMemPoolAttrReservedMemHigh = 6,
    cudaMemPoolAttrUsedMemCurrent = 7,
    cudaMemPoolAttrUsedMemHigh = 8,
    cudaMemPoolAttrAllocationType __wl_declared("cuda13.2+") = 9,
    cudaMemPoolAttrExportHandleTypes __wl_declared("cuda13.2+") = 10,
    cudaMemPoolAttrLocationId __wl_declared("cuda13.2+") = 11,
    cudaMemPoolAttrLocationType __wl_declared("cuda13.2+") = 12,
    cudaMemPoolAttrMaxPoolSize __wl_declared("cuda13.2+") = 13,
    cudaMemPoolAttrHwDecompressEnabled __wl_declared("cuda13.2+") = 14,
    cudaMemPoolAttrLocalityDomainId __wl_declared("cuda13.4+") = 15,
};
enum cudaMemLocationType {
    cudaMemLocationTypeInvalid = 0,
    cudaMemLocationTypeNone __wl_declared("cuda13.0+") = 0,
    cudaMemLocationTypeDevice = 1,
    cudaMemLocationTypeHost __wl_declared("cuda12.2+") = 2,
    cudaMemLocationTypeHostNuma __wl_declared("cuda12.2+") = 3,
    cudaMemLocationTypeHostNumaCurrent __wl_declared("cuda12.2+") = 4,
    cudaMemLocationTypeInvisible __wl_declared("cuda13.2+") = 5,
    cudaMemLocationTypeDeviceLocalityDomain __wl_declared("cuda13.4+") = 6,
};
struct cudaMemLocation {
    enum cudaMemLocationType type;
    __wl_declared("!cuda13.3+") int id;
    union __wl_declared("cuda13.3+") {
        int id;
        __wl_declared("cuda13.4+") struct {
            unsigned char deviceId;
            unsigned char localityDomainId;
        } localized;
    };
};
enum cudaMemAccessFlags {
    cudaMemAccessFlagsProtNone = 0,
    cudaMemAccessFlagsProtRead = 1,
    cudaMemAccessFlagsProtReadWrite = 3,
};
struct cudaMemAccessDesc {
    struct cudaMemLocation location;
    enum cudaMemAccessFlags flags;
};
enum cudaMemAllocationType {
    cudaMemAllocationTypeInvalid = 0,
    cudaMemAllocationTypePinned = 1,
    cudaMemAllocationTypeManaged __wl_declared("cuda13.0+") = 2,
    cudaMemAllocationTypeMax = 2147483647,
};
enum cudaMemAllocationHandleType {
    cudaMemHandleTypeNone = 0,
    cudaMemHandleTypePosixFileDescriptor = 1,
    cudaMemHandleTypeWin32 = 2,
    cudaMemHandleTypeWin32Kmt = 4,
    cudaMemHandleTypeFabric __wl_declared("cuda12.4+") = 8,
};
struct cudaMemPoolProps {
    enum cudaMemAllocationType allocType;
    enum cudaMemAllocationHandleType handleTypes;
    struct cudaMemLocation location;
    void *win32SecurityAttributes;
    __wl_declared("!cuda12.2+") unsigned char reserved[64];
    __wl_declared("cuda12.2+") unsigned long maxSize;
    __wl_declared("cuda12.2+ & !cuda12.6+") unsigned char reserved[56];
    __wl_declared("cuda12.6+") unsigned short usage;
    __wl_declared("cuda13.5+") unsigned char reserved[53];
    __wl_declared("cuda12.6+ & !cuda13.5+") unsigned char reserved[54];
    __wl_declared("cuda13.5+") unsigned char reserved1;
};
struct cudaMemPoolPtrExportData {
    unsigned char reserved[64];
};
struct cudaMemAllocNodeParams {
    struct cudaMemPoolProps poolProps;
    const struct cudaMemAccessDesc *accessDescs;
    unsigned long accessDescCount;
    unsigned long bytesize;
    void *dptr;
};
struct __wl_declared("cuda12.2+") cudaMemAllocNodeParamsV2 {
    struct cudaMemPoolProps poolProps;
    const struct cudaMemAccessDesc *accessDescs;
    unsigned long accessDescCount;
    unsigned long bytesize;
    void *dptr;
};
struct __wl_declared("cuda12.2+") cudaMemFreeNodeParams {
    void *dptr;
};
enum cudaGraphMemAttributeType {
    cudaGraphMemAttrUsedMemCurrent = 0,
    cudaGraphMemAttrUsedMemHigh = 1,
    cudaGraphMemAttrReservedMemCurrent = 2,
    cudaGraphMemAttrReservedMemHigh = 3,
};
enum __wl_declared("cuda12.8+") cudaMemcpyFlags {
    cudaMemcpyFlagDefault __wl_declared("cuda12.8+") = 0,
    cudaMemcpyFlagPreferOverlapWithCompute __wl_declared("cuda12.8+") = 1,
};
enum __wl_declared("cuda12.8+") cudaMemcpySrcAccessOrder {
    cudaMemcpySrcAccessOrderInvalid __wl_declared("cuda12.8+") = 0,
    cudaMemcpySrcAccessOrderStream __wl_declared("cuda12.8+") = 1,
    cudaMemcpySrcAccessOrderDuringApiCall __wl_declared("cuda12.8+") = 2,
    cudaMemcpySrcAccessOrderAny __wl_declared("cuda12.8+") = 3,
    cudaMemcpySrcAccessOrderMax __wl_declared("cuda12.8+") = 2147483647,
};
struct __wl_declared("cuda12.8+") cudaMemcpyAttributes {
    enum cudaMemcpySrcAccessOrder srcAccessOrder;
    struct cudaMemLocation srcLocHint;
    struct cudaMemLocation dstLocHint;
    unsigned flags;
};
enum __wl_declared("cuda12.8+") cudaMemcpy3DOperandType {
    cudaMemcpyOperandTypePointer __wl_declared("cuda12.8+") = 1,
    cudaMemcpyOperandTypeArray __wl_declared("cuda12.8+") = 2,
    cudaMemcpyOperandTypeMax __wl_declared("cuda12.8+") = 2147483647,
};
struct __wl_declared("cuda12.8+") cudaOffset3D {
    unsigned long x;
    unsigned long y;
    unsigned long z;
};
struct __wl_declared("cuda12.8+") cudaMemcpy3DOperand {
    enum cudaMemcpy3DOperandType type;
    union {
        struct {
            void *ptr;
            unsigned long rowLength;
            unsigned long layerHeight;
            struct cudaMemLocation locHint;
        } ptr;
        struct {
            cudaArray_t array;
            struct cudaOffset3D offset;
        } array;
    } op;
};
struct __wl_declared("cuda12.8+") cudaMemcpy3DBatchOp {
    struct cudaMemcpy3DOperand src;
    struct cudaMemcpy3DOperand dst;
    struct cudaExtent extent;
    enum cudaMemcpySrcAccessOrder srcAccessOrder;
    unsigned flags;
};
enum cudaDeviceP2PAttr {
    cudaDevP2PAttrPerformanceRank = 1,
    cudaDevP2PAttrAccessSupported = 2,
    cudaDevP2PAttrNativeAtomicSupported = 3,
    cudaDevP2PAttrCudaArrayAccessSupported = 4,
    cudaDevP2PAttrOnlyPartialNativeAtomicSupported __wl_declared("cuda13.0+") = 5,
};
enum __wl_declared("cuda13.0+") cudaAtomicOperation {
    cudaAtomicOperationIntegerAdd __wl_declared("cuda13.0+") = 0,
    cudaAtomicOperationIntegerMin __wl_declared("cuda13.0+") = 1,
    cudaAtomicOperationIntegerMax __wl_declared("cuda13.0+") = 2,
    cudaAtomicOperationIntegerIncrement __wl_declared("cuda13.0+") = 3,
    cudaAtomicOperationIntegerDecrement __wl_declared("cuda13.0+") = 4,
    cudaAtomicOperationAnd __wl_declared("cuda13.0+") = 5,
    cudaAtomicOperationOr __wl_declared("cuda13.0+") = 6,
    cudaAtomicOperationXOR __wl_declared("cuda13.0+") = 7,
    cudaAtomicOperationExchange __wl_declared("cuda13.0+") = 8,
    cudaAtomicOperationCAS __wl_declared("cuda13.0+") = 9,
    cudaAtomicOperationFloatAdd __wl_declared("cuda13.0+") = 10,
    cudaAtomicOperationFloatMin __wl_declared("cuda13.0+") = 11,
    cudaAtomicOperationFloatMax __wl_declared("cuda13.0+") = 12,
};
enum __wl_declared("cuda13.0+") cudaAtomicOperationCapability {
    cudaAtomicCapabilitySigned __wl_declared("cuda13.0+") = 1,
    cudaAtomicCapabilityUnsigned __wl_declared("cuda13.0+") = 2,
    cudaAtomicCapabilityReduction __wl_declared("cuda13.0+") = 4,
    cudaAtomicCapabilityScalar32 __wl_declared("cuda13.0+") = 8,
    cudaAtomicCapabilityScalar64 __wl_declared("cuda13.0+") = 16,
    cudaAtomicCapabilityScalar128 __wl_declared("cuda13.0+") = 32,
    cudaAtomicCapabilityVector32x4 __wl_declared("cuda13.0+") = 64,
};
struct CUuuid_st {
    char bytes[16];
};
typedef struct CUuuid_st CUuuid;
typedef struct CUuuid_st cudaUUID_t;
struct cudaDeviceProp {
    char name[256];
    cudaUUID_t uuid;
    char luid[8];
    unsigned luidDeviceNodeMask;
    unsigned long totalGlobalMem;
    unsigned long sharedMemPerBlock;
    int regsPerBlock;
    int warpSize;
    unsigned long memPitch;
    int maxThreadsPerBlock;
    int maxThreadsDim[3];
    int maxGridSize[3];
    __wl_declared("!cuda13.0+") int clockRate;
    unsigned long totalConstMem;
    int major;
    int minor;
    unsigned long textureAlignment;
    unsigned long texturePitchAlignment;
    __wl_declared("!cuda13.0+") int deviceOverlap;
    int multiProcessorCount;
    __wl_declared("!cuda13.0+") int kernelExecTimeoutEnabled;
    int integrated;
    int canMapHostMemory;
    __wl_declared("!cuda13.0+") int computeMode;
    int maxTexture1D;
    int maxTexture1DMipmap;
    __wl_declared("!cuda13.0+") int maxTexture1DLinear;
    int maxTexture2D[2];
    int maxTexture2DMipmap[2];
    int maxTexture2DLinear[3];
    int maxTexture2DGather[2];
    int maxTexture3D[3];
    int maxTexture3DAlt[3];
    int maxTextureCubemap;
    int maxTexture1DLayered[2];
    int maxTexture2DLayered[3];
    int maxTextureCubemapLayered[2];
    int maxSurface1D;
    int maxSurface2D[2];
    int maxSurface3D[3];
    int maxSurface1DLayered[2];
    int maxSurface2DLayered[3];
    int maxSurfaceCubemap;
    int maxSurfaceCubemapLayered[2];
    unsigned long surfaceAlignment;
    int concurrentKernels;
    int ECCEnabled;
    int pciBusID;
    int pciDeviceID;
    int pciDomainID;
    int tccDriver;
    int asyncEngineCount;
    int unifiedAddressing;
    __wl_declared("!cuda13.0+") int memoryClockRate;
    int memoryBusWidth;
    int l2CacheSize;
    int persistingL2CacheMaxSize;
    int maxThreadsPerMultiProcessor;
    int streamPrioritiesSupported;
    int globalL1CacheSupported;
    int localL1CacheSupported;
    unsigned long sharedMemPerMultiprocessor;
    int regsPerMultiprocessor;
    int managedMemory;
    int isMultiGpuBoard;
    int multiGpuBoardGroupID;
    int hostNativeAtomicSupported;
    __wl_declared("!cuda13.0+") int singleToDoublePrecisionPerfRatio;
    int pageableMemoryAccess;
    int concurrentManagedAccess;
    int computePreemptionSupported;
    int canUseHostPointerForRegisteredMem;
    int cooperativeLaunch;
    __wl_declared("!cuda13.0+") int cooperativeMultiDeviceLaunch;
    unsigned long sharedMemPerBlockOptin;
    int pageableMemoryAccessUsesHostPageTables;
    int directManagedMemAccessFromHost;
    int maxBlocksPerMultiProcessor;
    int accessPolicyMaxWindowSize;
    unsigned long reservedSharedMemPerBlock;
    __wl_declared("cuda12.0+") int hostRegisterSupported;
    __wl_declared("cuda12.0+") int sparseCudaArraySupported;
    __wl_declared("cuda12.0+") int hostRegisterReadOnlySupported;
    __wl_declared("cuda12.0+") int timelineSemaphoreInteropSupported;
    __wl_declared("cuda12.0+") int memoryPoolsSupported;
    __wl_declared("cuda12.0+") int gpuDirectRDMASupported;
    __wl_declared("cuda12.0+") unsigned gpuDirectRDMAFlushWritesOptions;
    __wl_declared("cuda12.0+") int gpuDirectRDMAWritesOrdering;
    __wl_declared("cuda12.0+") unsigned memoryPoolSupportedHandleTypes;
    __wl_declared("cuda12.0+") int deferredMappingCudaArraySupported;
    __wl_declared("cuda12.0+") int ipcEventSupported;
    __wl_declared("cuda12.0+") int clusterLaunch;
    __wl_declared("cuda12.0+") int unifiedFunctionPointers;
    __wl_declared("cuda12.1+ & !cuda12.8+") int reserved2[2];
    __wl_declared("cuda12.1+ & !cuda12.3+") int reserved[61];
    __wl_declared("cuda12.3+ & !cuda12.8+") int reserved1[1];
    __wl_declared("cuda12.0+ & !cuda12.1+ | cuda12.8+ & !cuda13.0+") int reserved[63];
    __wl_declared("cuda12.3+ & !cuda12.8+") int reserved[60];
    __wl_declared("cuda13.0+") int deviceNumaConfig;
    __wl_declared("cuda13.0+") int deviceNumaId;
    __wl_declared("cuda13.0+") int mpsEnabled;
    __wl_declared("cuda13.0+") int hostNumaId;
    __wl_declared("cuda13.0+") unsigned gpuPciDeviceID;
    __wl_declared("cuda13.0+") unsigned gpuPciSubsystemID;
    __wl_declared("cuda13.0+") int hostNumaMultinodeIpcSupported;
    __wl_declared("cuda13.0+") int reserved[56];
};
struct cudaIpcEventHandle_st {
    char reserved[64];
};
typedef struct cudaIpcEventHandle_st cudaIpcEventHandle_t;
struct cudaIpcMemHandle_st {
    char reserved[64];
};
typedef struct cudaIpcMemHandle_st cudaIpcMemHandle_t;
struct __wl_declared("cuda12.3+") cudaMemFabricHandle_st {
    char reserved[64];
};
__wl_declared("cuda12.3+") typedef struct cudaMemFabricHandle_st cudaMemFabricHandle_t;
enum cudaExternalMemoryHandleType {
    cudaExternalMemoryHandleTypeOpaqueFd = 1,
    cudaExternalMemoryHandleTypeOpaqueWin32 = 2,
    cudaExternalMemoryHandleTypeOpaqueWin32Kmt = 3,
    cudaExternalMemoryHandleTypeD3D12Heap = 4,
    cudaExternalMemoryHandleTypeD3D12Resource = 5,
    cudaExternalMemoryHandleTypeD3D11Resource = 6,
    cudaExternalMemoryHandleTypeD3D11ResourceKmt = 7,
    cudaExternalMemoryHandleTypeNvSciBuf = 8,
};
struct cudaExternalMemoryHandleDesc {
    enum cudaExternalMemoryHandleType type;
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
    __wl_declared("cuda13.0+") unsigned reserved[16];
};
struct cudaExternalMemoryBufferDesc {
    unsigned long long offset;
    unsigned long long size;
    unsigned flags;
    __wl_declared("cuda13.0+") unsigned reserved[16];
};
struct cudaExternalMemoryMipmappedArrayDesc {
    unsigned long long offset;
    struct cudaChannelFormatDesc formatDesc;
    struct cudaExtent extent;
    unsigned flags;
    unsigned numLevels;
    __wl_declared("cuda13.0+") unsigned reserved[16];
};
enum cudaExternalSemaphoreHandleType {
    cudaExternalSemaphoreHandleTypeOpaqueFd = 1,
    cudaExternalSemaphoreHandleTypeOpaqueWin32 = 2,
    cudaExternalSemaphoreHandleTypeOpaqueWin32Kmt = 3,
    cudaExternalSemaphoreHandleTypeD3D12Fence = 4,
    cudaExternalSemaphoreHandleTypeD3D11Fence = 5,
    cudaExternalSemaphoreHandleTypeNvSciSync = 6,
    cudaExternalSemaphoreHandleTypeKeyedMutex = 7,
    cudaExternalSemaphoreHandleTypeKeyedMutexKmt = 8,
    cudaExternalSemaphoreHandleTypeTimelineSemaphoreFd = 9,
    cudaExternalSemaphoreHandleTypeTimelineSemaphoreWin32 = 10,
};
struct cudaExternalSemaphoreHandleDesc {
    enum cudaExternalSemaphoreHandleType type;
    union {
        int fd;
        struct {
            void *handle;
            const void *name;
        } win32;
        const void *nvSciSyncObj;
    } handle;
    unsigned flags;
    __wl_declared("cuda13.0+") unsigned reserved[16];
};
struct __wl_declared("!cuda13.0+") cudaExternalSemaphoreSignalParams_v1 {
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
    } params;
    unsigned flags;
};
struct __wl_declared("!cuda13.0+") cudaExternalSemaphoreWaitParams_v1 {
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
    } params;
    unsigned flags;
};
struct cudaExternalSemaphoreSignalParams {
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
struct cudaExternalSemaphoreWaitParams {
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
enum __wl_declared("cuda13.1+") cudaDevSmResourceGroup_flags {
    cudaDevSmResourceGroupDefault __wl_declared("cuda13.1+") = 0,
    cudaDevSmResourceGroupBackfill __wl_declared("cuda13.1+") = 1,
    cudaDevSmResourceGroupLocalityDomainId __wl_declared("cuda13.4+") = 2,
    cudaDevSmResourceGroupLocalityDomainSupplementalSms __wl_declared("cuda13.5+") = 4,
};
enum __wl_declared("cuda13.1+") cudaDevSmResourceSplitByCount_flags {
    cudaDevSmResourceSplitIgnoreSmCoscheduling __wl_declared("cuda13.1+") = 1,
    cudaDevSmResourceSplitMaxPotentialClusterSize __wl_declared("cuda13.1+") = 2,
};
enum __wl_declared("cuda13.1+") cudaDevResourceType {
    cudaDevResourceTypeInvalid __wl_declared("cuda13.1+") = 0,
    cudaDevResourceTypeSm __wl_declared("cuda13.1+") = 1,
    cudaDevResourceTypeWorkqueueConfig __wl_declared("cuda13.1+") = 1000,
    cudaDevResourceTypeWorkqueue __wl_declared("cuda13.1+") = 10000,
};
struct __wl_declared("cuda13.1+") cudaDevSmResource {
    unsigned smCount;
    unsigned minSmPartitionSize;
    unsigned smCoscheduledAlignment;
    unsigned flags;
    __wl_declared("cuda13.4+") unsigned localityDomainId;
};
enum __wl_declared("cuda13.1+") cudaDevWorkqueueConfigScope {
    cudaDevWorkqueueConfigScopeDeviceCtx __wl_declared("cuda13.1+") = 0,
    cudaDevWorkqueueConfigScopeGreenCtxBalanced __wl_declared("cuda13.1+") = 1,
};
struct __wl_declared("cuda13.1+") cudaDevWorkqueueConfigResource {
    int device;
    unsigned wqConcurrencyLimit;
    enum cudaDevWorkqueueConfigScope sharingScope;
};
struct __wl_declared("cuda13.1+") cudaDevWorkqueueResource {
    unsigned char reserved[40];
};
struct __wl_declared("cuda13.1+") cudaDevSmResourceGroupParams_st {
    unsigned smCount;
    unsigned coscheduledSmCount;
    unsigned preferredCoscheduledSmCount;
    unsigned flags;
    __wl_declared("cuda13.1+ & !cuda13.4+") unsigned reserved[12];
    __wl_declared("cuda13.4+") unsigned localityDomainId;
    __wl_declared("cuda13.4+") unsigned reserved[11];
};
__wl_declared("cuda13.1+") typedef struct cudaDevSmResourceGroupParams_st cudaDevSmResourceGroupParams;
struct __wl_declared("cuda13.1+") cudaDevResource_st {
    enum cudaDevResourceType type;
    unsigned char _internal_padding[92];
    union {
        struct cudaDevSmResource sm;
        struct cudaDevWorkqueueConfigResource wqConfig;
        struct cudaDevWorkqueueResource wq;
        unsigned char _oversize[40];
    };
    struct cudaDevResource_st *nextResource;
};
__wl_declared("cuda13.1+") typedef struct cudaDevResource_st cudaDevResource;
typedef enum cudaError cudaError_t;
typedef struct CUstream_st *cudaStream_t;
typedef struct CUevent_st *cudaEvent_t;
typedef struct cudaGraphicsResource *cudaGraphicsResource_t;
__wl_declared("!cuda12.0+") typedef enum cudaOutputMode cudaOutputMode_t;
typedef struct CUexternalMemory_st *cudaExternalMemory_t;
typedef struct CUexternalSemaphore_st *cudaExternalSemaphore_t;
typedef struct CUgraph_st *cudaGraph_t;
typedef struct CUgraphNode_st *cudaGraphNode_t;
typedef struct CUuserObject_st *cudaUserObject_t;
__wl_declared("cuda12.3+") typedef unsigned long long cudaGraphConditionalHandle;
typedef struct CUfunc_st *cudaFunction_t;
__wl_declared("cuda12.1+") typedef struct CUkern_st *cudaKernel_t;
enum __wl_declared("cuda12.8+") cudaJitOption {
    cudaJitMaxRegisters __wl_declared("cuda12.8+") = 0,
    cudaJitThreadsPerBlock __wl_declared("cuda12.8+") = 1,
    cudaJitWallTime __wl_declared("cuda12.8+") = 2,
    cudaJitInfoLogBuffer __wl_declared("cuda12.8+") = 3,
    cudaJitInfoLogBufferSizeBytes __wl_declared("cuda12.8+") = 4,
    cudaJitErrorLogBuffer __wl_declared("cuda12.8+") = 5,
    cudaJitErrorLogBufferSizeBytes __wl_declared("cuda12.8+") = 6,
    cudaJitOptimizationLevel __wl_declared("cuda12.8+") = 7,
    cudaJitFallbackStrategy __wl_declared("cuda12.8+") = 10,
    cudaJitGenerateDebugInfo __wl_declared("cuda12.8+") = 11,
    cudaJitLogVerbose __wl_declared("cuda12.8+") = 12,
    cudaJitGenerateLineInfo __wl_declared("cuda12.8+") = 13,
    cudaJitCacheMode __wl_declared("cuda12.8+") = 14,
    cudaJitPositionIndependentCode __wl_declared("cuda12.8+") = 30,
    cudaJitMinCtaPerSm __wl_declared("cuda12.8+") = 31,
    cudaJitMaxThreadsPerBlock __wl_declared("cuda12.8+") = 32,
    cudaJitOverrideDirectiveValues __wl_declared("cuda12.8+") = 33,
};
enum __wl_declared("cuda12.8+") cudaLibraryOption {
    cudaLibraryHostUniversalFunctionAndDataTable __wl_declared("cuda12.8+") = 0,
    cudaLibraryBinaryIsPreserved __wl_declared("cuda12.8+") = 1,
};
struct __wl_declared("cuda12.8+") cudalibraryHostUniversalFunctionAndDataTable {
    void *functionTable;
    unsigned long functionWindowSize;
    void *dataTable;
    unsigned long dataWindowSize;
};
enum __wl_declared("cuda12.8+") cudaJit_CacheMode {
    cudaJitCacheOptionNone __wl_declared("cuda12.8+") = 0,
    cudaJitCacheOptionCG __wl_declared("cuda12.8+") = 1,
    cudaJitCacheOptionCA __wl_declared("cuda12.8+") = 2,
};
enum __wl_declared("cuda12.8+") cudaJit_Fallback {
    cudaPreferPtx __wl_declared("cuda12.8+") = 0,
    cudaPreferBinary __wl_declared("cuda12.8+") = 1,
};
__wl_declared("cuda12.8+") typedef struct CUlib_st *cudaLibrary_t;
typedef struct CUmemPoolHandle_st *cudaMemPool_t;
enum cudaCGScope {
    cudaCGScopeInvalid = 0,
    cudaCGScopeGrid = 1,
    cudaCGScopeMultiGrid __wl_declared("!cuda13.0+") = 2,
    cudaCGScopeReserved __wl_declared("cuda13.0+") = 2,
};
struct __wl_declared("!cuda13.0+") cudaLaunchParams {
    void *func;
    dim3 gridDim;
    dim3 blockDim;
    void **args;
    unsigned long sharedMem;
    cudaStream_t stream;
};
struct cudaKernelNodeParams {
    void *func;
    dim3 gridDim;
    dim3 blockDim;
    unsigned sharedMemBytes;
    void **kernelParams;
    void **extra;
};
enum __wl_declared("cuda13.2+") cudaKernelFunctionType {
    cudaKernelFunctionTypeUnspecified __wl_declared("cuda13.2+") = 0,
    cudaKernelFunctionTypeDeviceEntry __wl_declared("cuda13.2+") = 1,
    cudaKernelFunctionTypeKernel __wl_declared("cuda13.2+") = 2,
    cudaKernelFunctionTypeFunction __wl_declared("cuda13.2+") = 3,
};
struct __wl_declared("cuda12.2+") cudaKernelNodeParamsV2 {
    __wl_declared("cuda12.2+ & !cuda13.2+") void *func;
    union __wl_declared("cuda13.2+") {
        void *func;
        cudaKernel_t kern;
        cudaFunction_t cuFunc;
    };
    dim3 gridDim;
    dim3 blockDim;
    unsigned sharedMemBytes;
    void **kernelParams;
    void **extra;
    __wl_declared("cuda13.1+") cudaExecutionContext_t ctx;
    __wl_declared("cuda13.2+") enum cudaKernelFunctionType functionType;
};
struct cudaExternalSemaphoreSignalNodeParams {
    cudaExternalSemaphore_t *extSemArray;
    const struct cudaExternalSemaphoreSignalParams *paramsArray;
    unsigned numExtSems;
};
struct __wl_declared("cuda12.2+") cudaExternalSemaphoreSignalNodeParamsV2 {
    cudaExternalSemaphore_t *extSemArray;
    const struct cudaExternalSemaphoreSignalParams *paramsArray;
    unsigned numExtSems;
    __wl_declared("cuda13.4+") cudaExecutionContext_t ctx;
};
struct cudaExternalSemaphoreWaitNodeParams {
    cudaExternalSemaphore_t *extSemArray;
    const struct cudaExternalSemaphoreWaitParams *paramsArray;
    unsigned numExtSems;
};
struct __wl_declared("cuda12.2+") cudaExternalSemaphoreWaitNodeParamsV2 {
    cudaExternalSemaphore_t *extSemArray;
    const struct cudaExternalSemaphoreWaitParams *paramsArray;
    unsigned numExtSems;
    __wl_declared("cuda13.4+") cudaExecutionContext_t ctx;
};
enum __wl_declared("cuda12.3+") cudaGraphConditionalHandleFlags {
    cudaGraphCondAssignDefault __wl_declared("cuda12.3+") = 1,
};
enum __wl_declared("cuda12.3+") cudaGraphConditionalNodeType {
    cudaGraphCondTypeIf __wl_declared("cuda12.3+") = 0,
    cudaGraphCondTypeWhile __wl_declared("cuda12.3+") = 1,
    cudaGraphCondTypeSwitch __wl_declared("cuda12.8+") = 2,
};
struct __wl_declared("cuda12.3+") cudaConditionalNodeParams {
    cudaGraphConditionalHandle handle;
    enum cudaGraphConditionalNodeType type;
    unsigned size;
    cudaGraph_t *phGraph_out;
    __wl_declared("cuda13.1+") cudaExecutionContext_t ctx;
};
struct __wl_declared("cuda13.5+") cudaMemcpyBatchNodeParams {
    unsigned long count;
    void **dsts;
    void **srcs;
    unsigned long *sizes;
    struct cudaMemcpyAttributes *attrs;
    unsigned long *attrsIdxs;
    unsigned long numAttrs;
    cudaExecutionContext_t ctx;
};
enum cudaGraphNodeType {
    cudaGraphNodeTypeKernel = 0,
    cudaGraphNodeTypeMemcpy = 1,
    cudaGraphNodeTypeMemset = 2,
    cudaGraphNodeTypeHost = 3,
    cudaGraphNodeTypeGraph = 4,
    cudaGraphNodeTypeEmpty = 5,
    cudaGraphNodeTypeWaitEvent = 6,
    cudaGraphNodeTypeEventRecord = 7,
    cudaGraphNodeTypeExtSemaphoreSignal = 8,
    cudaGraphNodeTypeExtSemaphoreWait = 9,
    cudaGraphNodeTypeMemAlloc = 10,
    cudaGraphNodeTypeMemFree = 11,
    cudaGraphNodeTypeCount __wl_declared("!cuda12.3+") = 12,
    cudaGraphNodeTypeConditional __wl_declared("cuda12.3+") = 13,
    cudaGraphNodeTypeCount __wl_declared("cuda12.3+ & !cuda13.3+") = 14,
    cudaGraphNodeTypeMemcpyBatch __wl_declared("cuda13.5+") = 14,
    cudaGraphNodeTypeReserved16 __wl_declared("cuda13.3+") = 16,
    cudaGraphNodeTypeCount __wl_declared("cuda13.3+ & !cuda13.5+") = 17,
    cudaGraphNodeTypeExternalEngine __wl_declared("cuda13.5+") = 17,
    cudaGraphNodeTypeCount __wl_declared("cuda13.5+") = 18,
};
enum __wl_declared("cuda12.9+") cudaGraphChildGraphNodeOwnership {
    cudaGraphChildGraphOwnershipClone __wl_declared("cuda12.9+") = 0,
    cudaGraphChildGraphOwnershipMove __wl_declared("cuda12.9+") = 1,
    cudaGraphChildGraphOwnershipInvalid __wl_declared("cuda13.2+") = -1,
};
struct __wl_declared("cuda12.2+") cudaChildGraphNodeParams {
    cudaGraph_t graph;
    __wl_declared("cuda12.9+") enum cudaGraphChildGraphNodeOwnership ownership;
};
struct __wl_declared("cuda12.2+") cudaEventRecordNodeParams {
    cudaEvent_t event;
    __wl_declared("cuda13.4+") cudaExecutionContext_t ctx;
};
struct __wl_declared("cuda12.2+") cudaEventWaitNodeParams {
    cudaEvent_t event;
};
struct __wl_declared("cuda12.2+") cudaGraphNodeParams {
    enum cudaGraphNodeType type;
    int reserved0[3];
    union {
        long long reserved1[29];
        struct cudaKernelNodeParamsV2 kernel;
        struct cudaMemcpyNodeParams memcpy;
        struct cudaMemsetParamsV2 memset;
        struct cudaHostNodeParamsV2 host;
        struct cudaChildGraphNodeParams graph;
        struct cudaEventWaitNodeParams eventWait;
        struct cudaEventRecordNodeParams eventRecord;
        struct cudaExternalSemaphoreSignalNodeParamsV2 extSemSignal;
        struct cudaExternalSemaphoreWaitNodeParamsV2 extSemWait;
        struct cudaMemAllocNodeParamsV2 alloc;
        struct cudaMemFreeNodeParams free;
        __wl_declared("cuda12.3+") struct cudaConditionalNodeParams conditional;
        __wl_declared("cuda13.5+") struct cudaMemcpyBatchNodeParams memcpyBatch;
    };
    long long reserved2;
};
enum __wl_declared("cuda12.3+") cudaGraphDependencyType_enum {
    cudaGraphDependencyTypeDefault __wl_declared("cuda12.3+") = 0,
    cudaGraphDependencyTypeProgrammatic __wl_declared("cuda12.3+") = 1,
};
__wl_declared("cuda12.3+") typedef enum cudaGraphDependencyType_enum cudaGraphDependencyType;
struct __wl_declared("cuda12.3+") cudaGraphEdgeData_st {
    unsigned char from_port;
    unsigned char to_port;
    unsigned char type;
    unsigned char reserved[5];
};
__wl_declared("cuda12.3+") typedef struct cudaGraphEdgeData_st cudaGraphEdgeData;
typedef struct CUgraphExec_st *cudaGraphExec_t;
enum cudaGraphExecUpdateResult {
    cudaGraphExecUpdateSuccess = 0,
    cudaGraphExecUpdateError = 1,
    cudaGraphExecUpdateErrorTopologyChanged = 2,
    cudaGraphExecUpdateErrorNodeTypeChanged = 3,
    cudaGraphExecUpdateErrorFunctionChanged = 4,
    cudaGraphExecUpdateErrorParametersChanged = 5,
    cudaGraphExecUpdateErrorNotSupported = 6,
    cudaGraphExecUpdateErrorUnsupportedFunctionChange = 7,
    cudaGraphExecUpdateErrorAttributesChanged = 8,
};
enum __wl_declared("cuda12.0+") cudaGraphInstantiateResult {
    cudaGraphInstantiateSuccess __wl_declared("cuda12.0+") = 0,
    cudaGraphInstantiateError __wl_declared("cuda12.0+") = 1,
    cudaGraphInstantiateInvalidStructure __wl_declared("cuda12.0+") = 2,
    cudaGraphInstantiateNodeOperationNotSupported __wl_declared("cuda12.0+") = 3,
    cudaGraphInstantiateMultipleDevicesNotSupported __wl_declared("cuda12.0+") = 4,
    cudaGraphInstantiateConditionalHandleUnused __wl_declared("cuda12.8+") = 5,
};
__wl_declared("cuda12.0+") typedef enum cudaGraphInstantiateResult cudaGraphInstantiateResult;
struct __wl_declared("cuda12.0+") cudaGraphInstantiateParams_st {
    unsigned long long flags;
    cudaStream_t uploadStream;
    cudaGraphNode_t errNode_out;
    cudaGraphInstantiateResult result_out;
};
__wl_declared("cuda12.0+") typedef struct cudaGraphInstantiateParams_st cudaGraphInstantiateParams;
struct __wl_declared("cuda12.0+") cudaGraphExecUpdateResultInfo_st {
    enum cudaGraphExecUpdateResult result;
    cudaGraphNode_t errorNode;
    cudaGraphNode_t errorFromNode;
};
__wl_declared("cuda12.0+") typedef struct cudaGraphExecUpdateResultInfo_st cudaGraphExecUpdateResultInfo;
__wl_declared("cuda12.4+") typedef struct CUgraphDeviceUpdatableNode_st *cudaGraphDeviceNode_t;
enum __wl_declared("cuda12.4+") cudaGraphKernelNodeField {
    cudaGraphKernelNodeFieldInvalid __wl_declared("cuda12.4+") = 0,
    cudaGraphKernelNodeFieldGridDim __wl_declared("cuda12.4+") = 1,
    cudaGraphKernelNodeFieldParam __wl_declared("cuda12.4+") = 2,
    cudaGraphKernelNodeFieldEnabled __wl_declared("cuda12.4+") = 3,
};
struct __wl_declared("cuda12.4+") cudaGraphKernelNodeUpdate {
    cudaGraphDeviceNode_t node;
    enum cudaGraphKernelNodeField field;
    union {
        dim3 gridDim;
        struct {
            const void *pValue;
            unsigned long offset;
            unsigned long size;
        } param;
        unsigned isEnabled;
    } updateData;
};
enum cudaGetDriverEntryPointFlags {
    cudaEnableDefault = 0,
    cudaEnableLegacyStream = 1,
    cudaEnablePerThreadDefaultStream = 2,
};
enum __wl_declared("cuda12.0+") cudaDriverEntryPointQueryResult {
    cudaDriverEntryPointSuccess __wl_declared("cuda12.0+") = 0,
    cudaDriverEntryPointSymbolNotFound __wl_declared("cuda12.0+") = 1,
    cudaDriverEntryPointVersionNotSufficent __wl_declared("cuda12.0+") = 2,
};
enum cudaGraphDebugDotFlags {
    cudaGraphDebugDotFlagsVerbose = 1,
    cudaGraphDebugDotFlagsKernelNodeParams = 4,
    cudaGraphDebugDotFlagsMemcpyNodeParams = 8,
    cudaGraphDebugDotFlagsMemsetNodeParams = 16,
    cudaGraphDebugDotFlagsHostNodeParams = 32,
    cudaGraphDebugDotFlagsEventNodeParams = 64,
    cudaGraphDebugDotFlagsExtSemasSignalNodeParams = 128,
    cudaGraphDebugDotFlagsExtSemasWaitNodeParams = 256,
    cudaGraphDebugDotFlagsKernelNodeAttributes = 512,
    cudaGraphDebugDotFlagsHandles = 1024,
    cudaGraphDebugDotFlagsConditionalNodeParams __wl_declared("cuda12.3+") = 32768,
    cudaGraphDebugDotFlagsMemcpyBatchNodeParams __wl_declared("cuda13.5+") = 65536,
};
enum cudaGraphInstantiateFlags {
    cudaGraphInstantiateFlagAutoFreeOnLaunch = 1,
    cudaGraphInstantiateFlagUpload __wl_declared("cuda12.0+") = 2,
    cudaGraphInstantiateFlagDeviceLaunch __wl_declared("cuda12.0+") = 4,
    cudaGraphInstantiateFlagUseNodePriority = 8,
};
enum __wl_declared("cuda12.0+") cudaLaunchMemSyncDomain {
    cudaLaunchMemSyncDomainDefault __wl_declared("cuda12.0+") = 0,
    cudaLaunchMemSyncDomainRemote __wl_declared("cuda12.0+") = 1,
};
__wl_declared("cuda12.0+") typedef enum cudaLaunchMemSyncDomain cudaLaunchMemSyncDomain;
struct __wl_declared("cuda12.0+") cudaLaunchMemSyncDomainMap_st {
    unsigned char default_;
    unsigned char remote;
};
__wl_declared("cuda12.0+") typedef struct cudaLaunchMemSyncDomainMap_st cudaLaunchMemSyncDomainMap;
enum __wl_declared("cuda13.2+") cudaLaunchAttributePortableClusterMode {
    cudaLaunchPortableClusterModeDefault __wl_declared("cuda13.2+") = 0,
    cudaLaunchPortableClusterModeRequirePortable __wl_declared("cuda13.2+") = 1,
    cudaLaunchPortableClusterModeAllowNonPortable __wl_declared("cuda13.2+") = 2,
};
__wl_declared("cuda13.2+") typedef enum cudaLaunchAttributePortableClusterMode cudaLaunchAttributePortableClusterMode;
enum cudaLaunchAttributeID {
    cudaLaunchAttributeIgnore = 0,
    cudaLaunchAttributeAccessPolicyWindow = 1,
    cudaLaunchAttributeCooperative = 2,
    cudaLaunchAttributeSynchronizationPolicy = 3,
    cudaLaunchAttributeClusterDimension = 4,
    cudaLaunchAttributeClusterSchedulingPolicyPreference = 5,
    cudaLaunchAttributeProgrammaticStreamSerialization = 6,
    cudaLaunchAttributeProgrammaticEvent = 7,
    cudaLaunchAttributePriority = 8,
    cudaLaunchAttributeMemSyncDomainMap __wl_declared("cuda12.0+") = 9,
    cudaLaunchAttributeMemSyncDomain __wl_declared("cuda12.0+") = 10,
    cudaLaunchAttributePreferredClusterDimension __wl_declared("cuda12.8+") = 11,
    cudaLaunchAttributeLaunchCompletionEvent __wl_declared("cuda12.3+") = 12,
    cudaLaunchAttributeDeviceUpdatableKernelNode __wl_declared("cuda12.4+") = 13,
    cudaLaunchAttributePreferredSharedMemoryCarveout __wl_declared("cuda12.5+") = 14,
    cudaLaunchAttributeNvlinkUtilCentricScheduling __wl_declared("cuda13.0+") = 16,
    cudaLaunchAttributePortableClusterSizeMode __wl_declared("cuda13.2+") = 17,
    cudaLaunchAttributeSharedMemoryMode __wl_declared("cuda13.2+") = 18,
};
typedef enum cudaLaunchAttributeID cudaLaunchAttributeID;
union cudaLaunchAttributeValue {
    char pad[64];
    struct cudaAccessPolicyWindow accessPolicyWindow;
    int cooperative;
    enum cudaSynchronizationPolicy syncPolicy;
    struct {
        unsigned x;
        unsigned y;
        unsigned z;
    } clusterDim;
    enum cudaClusterSchedulingPolicy clusterSchedulingPolicyPreference;
    int programmaticStreamSerializationAllowed;
    struct {
        cudaEvent_t event;
        int flags;
        int triggerAtBlockStart;
    } programmaticEvent;
    int priority;
    __wl_declared("cuda12.0+") cudaLaunchMemSyncDomainMap memSyncDomainMap;
    __wl_declared("cuda12.0+") cudaLaunchMemSyncDomain memSyncDomain;
    __wl_declared("cuda12.8+") struct {
        unsigned x;
        unsigned y;
        unsigned z;
    } preferredClusterDim;
    __wl_declared("cuda12.3+") struct {
        cudaEvent_t event;
        int flags;
    } launchCompletionEvent;
    __wl_declared("cuda12.4+") struct {
        int deviceUpdatable;
        cudaGraphDeviceNode_t devNode;
    } deviceUpdatableKernelNode;
    __wl_declared("cuda12.5+") unsigned sharedMemCarveout;
    __wl_declared("cuda13.0+") unsigned nvlinkUtilCentricScheduling;
    __wl_declared("cuda13.2+") cudaLaunchAttributePortableClusterMode portableClusterSizeMode;
    __wl_declared("cuda13.2+") cudaSharedMemoryMode sharedMemoryMode;
};
typedef union cudaLaunchAttributeValue cudaLaunchAttributeValue;
struct cudaLaunchAttribute_st {
    cudaLaunchAttributeID id;
    char pad[8 - sizeof(cudaLaunchAttributeID)];
    cudaLaunchAttributeValue val;
};
typedef struct cudaLaunchAttribute_st cudaLaunchAttribute;
struct cudaLaunchConfig_st {
    dim3 gridDim;
    dim3 blockDim;
    unsigned long dynamicSmemBytes;
    cudaStream_t stream;
    cudaLaunchAttribute *attrs;
    unsigned numAttrs;
};
typedef struct cudaLaunchConfig_st cudaLaunchConfig_t;
enum __wl_declared("cuda12.2+") cudaDeviceNumaConfig {
    cudaDeviceNumaConfigNone __wl_declared("cuda12.2+") = 0,
    cudaDeviceNumaConfigNumaNode __wl_declared("cuda12.2+") = 1,
};
__wl_declared("cuda12.4+") typedef struct cudaAsyncCallbackEntry *cudaAsyncCallbackHandle_t;
__wl_declared("cuda12.4+") struct cudaAsyncCallbackEntry;
enum __wl_declared("cuda12.4+") cudaAsyncNotificationType_enum {
    cudaAsyncNotificationTypeOverBudget __wl_declared("cuda12.4+") = 1,
};
__wl_declared("cuda12.4+") typedef enum cudaAsyncNotificationType_enum cudaAsyncNotificationType;
struct __wl_declared("cuda12.4+") cudaAsyncNotificationInfo {
    cudaAsyncNotificationType type;
    union {
        struct {
            unsigned long long bytesOverBudget;
        } overBudget;
    } info;
};
__wl_declared("cuda12.4+") typedef struct cudaAsyncNotificationInfo cudaAsyncNotificationInfo_t;
__wl_declared("cuda12.4+") typedef void (*cudaAsyncCallback)(cudaAsyncNotificationInfo_t *, void *, cudaAsyncCallbackHandle_t);
enum __wl_declared("cuda13.0+") CUDAlogLevel_enum {
    cudaLogLevelError __wl_declared("cuda13.0+") = 0,
    cudaLogLevelWarning __wl_declared("cuda13.0+") = 1,
};
__wl_declared("cuda13.0+") typedef enum CUDAlogLevel_enum cudaLogLevel;
__wl_declared("cuda13.0+") typedef struct CUlogsCallbackEntry_st *cudaLogsCallbackHandle;
__wl_declared("cuda13.0+") typedef unsigned cudaLogIterator;
enum __wl_declared("cuda13.3+") cudaFabricOpStatusSource {
    cudaFabricOpStatusSourceMbarrierV1 __wl_declared("cuda13.3+") = 0,
    cudaFabricOpStatusSourceMax __wl_declared("cuda13.3+") = 2147483647,
};
enum __wl_declared("cuda13.3+") cudaFabricOpStatusInfo {
    cudaFabricOpStatusInfoSuccess __wl_declared("cuda13.3+") = 0,
    cudaFabricOpStatusInfoLast __wl_declared("cuda13.3+") = 0,
    cudaFabricOpStatusInfoMax __wl_declared("cuda13.3+") = 2147483647,
};
enum cudaSurfaceBoundaryMode {
    cudaBoundaryModeZero = 0,
    cudaBoundaryModeClamp = 1,
    cudaBoundaryModeTrap = 2,
};
enum cudaSurfaceFormatMode {
    cudaFormatModeForced = 0,
    cudaFormatModeAuto = 1,
};
struct __wl_declared("!cuda12.0+") surfaceReference {
    struct cudaChannelFormatDesc channelDesc;
};
typedef unsigned long long cudaSurfaceObject_t;
enum cudaTextureAddressMode {
    cudaAddressModeWrap = 0,
    cudaAddressModeClamp = 1,
    cudaAddressModeMirror = 2,
    cudaAddressModeBorder = 3,
};
enum cudaTextureFilterMode {
    cudaFilterModePoint = 0,
    cudaFilterModeLinear = 1,
};
enum cudaTextureReadMode {
    cudaReadModeElementType = 0,
    cudaReadModeNormalizedFloat = 1,
};
struct __wl_declared("!cuda12.0+") textureReference {
    int normalized;
    enum cudaTextureFilterMode filterMode;
    enum cudaTextureAddressMode addressMode[3];
    struct cudaChannelFormatDesc channelDesc;
    int sRGB;
    unsigned maxAnisotropy;
    enum cudaTextureFilterMode mipmapFilterMode;
    float mipmapLevelBias;
    float minMipmapLevelClamp;
    float maxMipmapLevelClamp;
    int disableTrilinearOptimization;
    int __cudaReserved[14];
};
struct cudaTextureDesc {
    enum cudaTextureAddressMode addressMode[3];
    enum cudaTextureFilterMode filterMode;
    enum cudaTextureReadMode readMode;
    int sRGB;
    float borderColor[4];
    int normalizedCoords;
    unsigned maxAnisotropy;
    enum cudaTextureFilterMode mipmapFilterMode;
    float mipmapLevelBias;
    float minMipmapLevelClamp;
    float maxMipmapLevelClamp;
    int disableTrilinearOptimization;
    __wl_declared("cuda12.0+") int seamlessCubemap;
};
struct __wl_declared("!cuda12.0+") cudaTextureDesc_v2 {
    enum cudaTextureAddressMode addressMode[3];
    enum cudaTextureFilterMode filterMode;
    enum cudaTextureReadMode readMode;
    int sRGB;
    float borderColor[4];
    int normalizedCoords;
    unsigned maxAnisotropy;
    enum cudaTextureFilterMode mipmapFilterMode;
    float mipmapLevelBias;
    float minMipmapLevelClamp;
    float maxMipmapLevelClamp;
    int disableTrilinearOptimization;
    int seamlessCubemap;
};
typedef unsigned long long cudaTextureObject_t;
enum cudaDataType_t {
    CUDA_R_16F = 2,
    CUDA_C_16F = 6,
    CUDA_R_16BF = 14,
    CUDA_C_16BF = 15,
    CUDA_R_32F = 0,
    CUDA_C_32F = 4,
    CUDA_R_64F = 1,
    CUDA_C_64F = 5,
    CUDA_R_4I = 16,
    CUDA_C_4I = 17,
    CUDA_R_4U = 18,
    CUDA_C_4U = 19,
    CUDA_R_8I = 3,
    CUDA_C_8I = 7,
    CUDA_R_8U = 8,
    CUDA_C_8U = 9,
    CUDA_R_16I = 20,
    CUDA_C_16I = 21,
    CUDA_R_16U = 22,
    CUDA_C_16U = 23,
    CUDA_R_32I = 10,
    CUDA_C_32I = 11,
    CUDA_R_32U = 12,
    CUDA_C_32U = 13,
    CUDA_R_64I = 24,
    CUDA_C_64I = 25,
    CUDA_R_64U = 26,
    CUDA_C_64U = 27,
    CUDA_R_8F_E4M3 = 28,
    CUDA_R_8F_UE4M3 __wl_declared("cuda12.8+") = 28,
    CUDA_R_8F_E5M2 = 29,
    CUDA_R_8F_UE8M0 __wl_declared("cuda12.8+") = 30,
    CUDA_R_6F_E2M3 __wl_declared("cuda12.8+") = 31,
    CUDA_R_6F_E3M2 __wl_declared("cuda12.8+") = 32,
    CUDA_R_4F_E2M1 __wl_declared("cuda12.8+") = 33,
    CUDA_R_8F_UE5M3 __wl_declared("cuda13.4+") = 34,
};
typedef enum cudaDataType_t cudaDataType;
enum __wl_declared("cuda13.0+") cudaEmulationStrategy_t {
    CUDA_EMULATION_STRATEGY_DEFAULT __wl_declared("cuda13.0+") = 0,
    CUDA_EMULATION_STRATEGY_PERFORMANT __wl_declared("cuda13.0+") = 1,
    CUDA_EMULATION_STRATEGY_EAGER __wl_declared("cuda13.0+") = 2,
};
__wl_declared("cuda13.0+") typedef enum cudaEmulationStrategy_t cudaEmulationStrategy;
enum __wl_declared("cuda13.0+") cudaEmulationMantissaControl_t {
    CUDA_EMULATION_MANTISSA_CONTROL_DYNAMIC __wl_declared("cuda13.0+") = 0,
    CUDA_EMULATION_MANTISSA_CONTROL_FIXED __wl_declared("cuda13.0+") = 1,
};
__wl_declared("cuda13.0+") typedef enum cudaEmulationMantissaControl_t cudaEmulationMantissaControl;
enum __wl_declared("cuda13.0+") cudaEmulationSpecialValuesSupport_t {
    CUDA_EMULATION_SPECIAL_VALUES_SUPPORT_DEFAULT __wl_declared("cuda13.0+") = 65535,
    CUDA_EMULATION_SPECIAL_VALUES_SUPPORT_NONE __wl_declared("cuda13.0+") = 0,
    CUDA_EMULATION_SPECIAL_VALUES_SUPPORT_INFINITY __wl_declared("cuda13.0+") = 1,
    CUDA_EMULATION_SPECIAL_VALUES_SUPPORT_NAN __wl_declared("cuda13.0+") = 2,
};
__wl_declared("cuda13.0+") typedef enum cudaEmulationSpecialValuesSupport_t cudaEmulationSpecialValuesSupport;
enum libraryPropertyType_t {
    MAJOR_VERSION = 0,
    MINOR_VERSION = 1,
    PATCH_LEVEL = 2,
};
typedef enum libraryPropertyType_t libraryPropertyType;
typedef void (*cudaStreamCallback_t)(cudaStream_t, cudaError_t, void *);
__wl_declared("cuda13.3+") typedef cudaError_t (*cudaGraphRecaptureCallback_t)(void *, cudaGraphNode_t, const cudaGraphNodeParams *, const cudaGraphNodeParams *, cudaGraphRecaptureStatus);
struct __wl_declared("cuda13.3+") cudaGraphRecaptureCallbackData {
    cudaGraphRecaptureCallback_t callbackFunc;
    void *userData;
};
__wl_declared("cuda13.0+") typedef void (*cudaLogsCallback_t)(void *, cudaLogLevel, char *, unsigned long);
