cmake_minimum_required(VERSION 3.24)
set(CMAKE_CUDA_ARCHITECTURES 75-real 80)
project(smallest LANGUAGES CUDA)

add_library(smallest STATIC src/smallest.cu)
target_include_directories(smallest PRIVATE include)
