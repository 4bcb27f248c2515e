// What could not be read may have declared the template, so the parser's guess proves nothing.
int fill;
namespace inner {
template <class T> EXPORTED void fill() {}
__global__ void after_unread() { fill<int *>(); } // unresolved: expected
}
