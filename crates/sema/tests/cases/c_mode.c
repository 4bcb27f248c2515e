struct point { int x, y; };
int point; // Tags have names of their own.
struct outer { struct inner { char c[3]; } first; enum { SEVEN = 7 } kind; };
CHECK(sizeof(struct inner) == 3 && SEVEN == 7 && sizeof('a') == 4 && sizeof(1 < 2) == 4);

int sparse[] = {[4] = 1, 2, [1 ... 2] = 3};
CHECK(sizeof sparse == 24);
CHECK(_Generic(1.0f, float: 1, default: 0) && __builtin_types_compatible_p(typeof(point), int));

typedef float float4 __attribute__((ext_vector_type(4)));
float4 reversed(float4 v) { return v.wzyx * 2.0f; }

int sum(void *raw) {
    struct point *p = raw, origin = {.y = 1};
    int *pair = (int[]){p->x, origin.y};
    return ({ int first = pair[0]; first + pair[1]; });
}

int mistakes(struct point p) {
    p.z = 1;                       // error: has no member `z`
    nowhere(1);                    // error: `nowhere` is not declared
    __nvvm_bar_synk(0);            // error: there is no builtin
    __nvvm_fmax_f(1.0f);           // error: takes 2 arguments
    __nvvm_fmax_f(1.0f, &p);       // error: argument 2
    return sum(1, 2);              // error: takes 1 argument
}
