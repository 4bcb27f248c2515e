// launch: {"grid":[1,1,1],"block":[4,1,1],"shared":0,"args":[{"buf":"u64","n":32,"init":"zeros"}],"tol":0}
// `new[]` and `delete[]` with fixed and varying lengths; each event appends a hex digit to a thread's log.
typedef unsigned long long Log;
__shared__ Log logs[4];
__shared__ int made[4];

__device__ void note(int digit) { logs[threadIdx.x] = logs[threadIdx.x] * 16 + digit; }
__device__ Log take()
{
    Log log = logs[threadIdx.x];
    logs[threadIdx.x] = made[threadIdx.x] = 0;
    return log;
}

struct Noted {
    int id;
    __device__ Noted() : id(++made[threadIdx.x]) {}
    __device__ Noted(int given) : id(given) {}
    __device__ ~Noted() { note(id); }
};
struct alignas(16) Wide {
    Noted part;
    __device__ virtual ~Wide() { note(15); }
};
struct Preset {
    int given = 7, zeroed;
    __device__ ~Preset() {}
};

extern "C" __global__ void k(Log *out)
{
    int n = threadIdx.x;
    out += 8 * n;
    logs[n] = made[n] = 0;

    delete[] new Noted[n];
    out[0] = take();
    const Noted *fixed = new const Noted[3]{9, 8};
    delete[] fixed;
    out[1] = take();
    Noted(*rows)[2] = new Noted[n][2];
    delete[] rows;
    out[2] = take();
    Wide *wide = new Wide[n + 1];
    out[3] = (Log)wide % 16;
    delete[] wide;
    out[4] = take();

    int length = n + 1;
    int *zeros = new int[length++]();
    Preset *presets = new Preset[length]();
    out[5] = zeros[n] + 10 * presets[n].given + presets[n + 1].zeroed + 100 * length;
    delete[] zeros;
    delete[] presets;
    delete[] (Noted *)nullptr;
    out[6] = take();
}
