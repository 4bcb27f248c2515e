// Shades the nearest sphere that each pixel's ray hits.
struct Vector {
    float x, y, z;
    __device__ Vector operator-(Vector b) const { return {x - b.x, y - b.y, z - b.z}; }
    __device__ Vector operator*(float s) const { return {x * s, y * s, z * s}; }
    __device__ float dot(Vector b) const { return x * b.x + y * b.y + z * b.z; }
    __device__ Vector unit() const { return *this * rsqrtf(dot(*this)); }
};
struct Sphere { Vector centre, colour; float radius; };

__device__ float distance_to(const Sphere &sphere, Vector ray) {
    float along = ray.dot(sphere.centre);
    float rest = along * along - sphere.centre.dot(sphere.centre) + sphere.radius * sphere.radius;
    return rest < 0 ? -1 : along - sqrtf(rest);
}

__global__ void render(const Sphere *spheres, int count, Vector light, uchar4 *image, int width, int height) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height) return;
    Vector ray = Vector{x - width / 2.f, y - height / 2.f, (float)width}.unit(), colour{};
    float nearest = 1e30f;
    for (const Sphere *sphere = spheres; sphere != spheres + count; ++sphere) {
        float distance = distance_to(*sphere, ray);
        if (distance <= 0 || distance >= nearest) continue;
        nearest = distance;
        colour = sphere->colour * fmaxf((ray * distance - sphere->centre).unit().dot(light), 0.1f);
    }
    auto level = [](float linear) { return (unsigned char)(255 * powf(__saturatef(linear), 1 / 2.2f)); };
    image[y * width + x] = make_uchar4(level(colour.x), level(colour.y), level(colour.z), 255);
}
