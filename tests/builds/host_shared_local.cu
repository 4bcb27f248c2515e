// fails: nvcc-13.5 -arch=sm_80 -c
// builds: nvcc-13.5 -arch=sm_80 -cubin
void fill() { __shared__ int x; x = 1; }
