// builds: nvcc-13.5 -std=c++20 -arch=sm_80 -cubin
// fails: nvcc-13.5 -std=c++20 -arch=sm_80 -cubin -DEXPECTED=0
#include <algorithm>
#include <memory>
#include <numeric>
#include <string>
#include <vector>
#ifndef EXPECTED
#define EXPECTED 133
#endif
constexpr int sorted() {
    std::vector<int> all{5, 3};
    for (int i = 0; i < 9; ++i) all.push_back(i * 3);
    std::sort(all.begin(), all.end());
    all.erase(all.begin());
    return std::accumulate(all.begin(), all.end(), 0) + all[0];
}
constexpr int joined() {
    std::vector<std::string> words{"tile", "of"};
    words.emplace_back(20, 'x');
    std::string text = words[0] + " " + words[1] + words[2];
    return text.find('x') + (text.substr(0, 4) == "tile");
}
constexpr int allocated() {
    std::allocator<int> allocator;
    int *storage = std::construct_at(allocator.allocate(2), 6), value = *storage;
    std::destroy_at(storage);
    allocator.deallocate(storage, 2);
    return value;
}
static_assert(sorted() + joined() + allocated() == EXPECTED);
__global__ void k() {}
