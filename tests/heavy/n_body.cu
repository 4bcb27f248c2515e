// launch: {"grid":[256,1,1],"block":[64,1,1],"args":[{"buf":"f32","n":65536,"init":"random"},{"buf":"f32","n":65536},{"i32":2048}],"tol":0.0001}
// The pull of the first bodies on every body.
extern "C" __global__ void k(const float4 *bodies, float4 *pulls, int n) {
    const int own = blockIdx.x * 64 + threadIdx.x;
    const float4 here = bodies[own];
    float4 pull = {};
    for (int i = 0; i < n; i++) {
        const float4 other = bodies[i];
        const float x = other.x - here.x, y = other.y - here.y, z = other.z - here.z;
        const float near = rsqrtf(x * x + y * y + z * z + 0.1f), force = other.w * near * near * near / n;
        pull.x += x * force, pull.y += y * force, pull.z += z * force;
    }
    pulls[own] = pull;
}
