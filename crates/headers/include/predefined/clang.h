// Clang, which reads C and HIP. It passes for GCC 4.2.

#define __clang__ 1
#define __clang_major__ 22
#define __clang_minor__ 1
#define __clang_patchlevel__ 0
#define __clang_version__ "22.1.0"
#define __llvm__ 1
#define __VERSION__ "Clang 22.1.0"
#define __GNUC__ 4
#define __GNUC_MINOR__ 2
#define __GNUC_PATCHLEVEL__ 1
#define __LITTLE_ENDIAN__ 1
#define __POINTER_WIDTH__ 64
#define __LLONG_WIDTH__ 64

// Queries that the preprocessor does not compute.
#define __has_declspec_attribute(name) 0
#define __has_warning(option) 0
#define __building_module(name) 0
#define __is_identifier(name) 1

#define __FPCLASS_SNAN 0x0001
#define __FPCLASS_QNAN 0x0002
#define __FPCLASS_NEGINF 0x0004
#define __FPCLASS_NEGNORMAL 0x0008
#define __FPCLASS_NEGSUBNORMAL 0x0010
#define __FPCLASS_NEGZERO 0x0020
#define __FPCLASS_POSZERO 0x0040
#define __FPCLASS_POSSUBNORMAL 0x0080
#define __FPCLASS_POSNORMAL 0x0100
#define __FPCLASS_POSINF 0x0200

#define __OPENCL_MEMORY_SCOPE_WORK_ITEM 0
#define __OPENCL_MEMORY_SCOPE_WORK_GROUP 1
#define __OPENCL_MEMORY_SCOPE_DEVICE 2
#define __OPENCL_MEMORY_SCOPE_ALL_SVM_DEVICES 3
#define __OPENCL_MEMORY_SCOPE_SUB_GROUP 4

// The opaque types of AMD's builtins: the 128 bits of a buffer, and the address of an image's 256.
typedef unsigned long __amdgpu_buffer_rsrc_t __attribute__((ext_vector_type(2)));
typedef int __wl_image_descriptor __attribute__((ext_vector_type(8)));
typedef const __wl_image_descriptor *__amdgpu_texture_t;
