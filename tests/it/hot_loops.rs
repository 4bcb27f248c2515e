//! What the passes for hot loops make of the cases in tests/code, and where they must hold back.

use crate::computing::compile;

fn ptx(source: &str, arch: &str) -> String {
    compile(source, &format!("--arch {arch}")).unwrap_or_else(|errors| panic!("{errors}"))
}

fn count(source: &str, text: &str) -> usize {
    ptx(source, "sm_90a").matches(text).count()
}

#[test]
fn nothing_moves_an_accumulator_in_flight() {
    let text = ptx(include_str!("../code/wgmma_accumulators.cu"), "sm_90a");
    let (_, issued) = text.split_once("wgmma.fence").unwrap();
    let (in_flight, _) = issued.split_once("wgmma.wait_group").unwrap();
    assert!(!in_flight.contains("mov.f32"), "{text}");
}

#[test]
fn loops_overlap_their_loads_also_on_half() {
    assert!(count(include_str!("../code/gemv.cu"), "ld.global") >= 40);
    // Four copies and the rest, of two loops with two loads and one with one.
    assert_eq!(
        count(include_str!("../code/half_loops.cu"), "ld.global"),
        25
    );
}

#[test]
fn a_loop_with_two_entries_is_unrolled() {
    assert_eq!(
        count(include_str!("../code/loop_with_two_entries.cu"), ".local"),
        0
    );
}

#[test]
fn an_address_that_moves_evenly_is_not_computed_again() {
    let source = "__global__ void k(float *x, int n, int pitch) {
        float sum = 0;
        for (int i = 0; i < n; i++) sum += x[i * pitch + 3];
        *x = sum;
    }";
    let text = ptx(source, "sm_80");
    let (_, loops) = text.split_once("ld.global").unwrap();
    assert!(!loops.contains("mul."), "{text}");
}

#[test]
fn products_of_bytes_become_dp4a_where_the_target_has_it() {
    let source = include_str!("../code/dot_of_bytes.cu");
    assert!(ptx(source, "sm_61").contains("dp4a.s32.s32"));
    assert!(!ptx(source, "sm_60").contains("dp4a"));
}

#[test]
fn restrict_on_locals_and_inlined_parameters_gives_read_only_loads() {
    let source = include_str!("../code/inner_restrict.cu");
    assert_eq!(
        (count(source, "ld.global"), count(source, "ld.global.nc")),
        (6, 6)
    );
}

#[test]
fn restrict_says_nothing_of_what_is_written_outside_its_function() {
    let copy =
        "__device__ void copy(int *__restrict__ to, const int *__restrict__ from) { *to = *from; }";
    for (body, expected) in [
        ("copy(a, b);", 1),
        ("*c = 1; copy(a, b);", 0),
        ("copy(a, b); *c = 1;", 0),
        ("copy(a, b); copy(c, d);", 0),
        ("for (int i = 0; i < n; i++) copy(a + i, b + i);", 0),
        ("__syncthreads(); copy(a, b);", 0),
    ] {
        let source =
            format!("{copy} __global__ void k(int *a, int *b, int *c, int *d, int n) {{ {body} }}");
        assert_eq!(count(&source, "ld.global.nc"), expected, "{body}");
    }
}

#[test]
fn a_call_through_a_known_function_object_is_direct() {
    let source = "#include <nvfunctional>
        __device__ float twice(float x) { return 2 * x; }
        struct Holder { float (*f)(float); __device__ float operator()(float x) const { return f(x); } };
        __global__ void k(float *x, int n, float by) {
            nvstd::function<float(float)> scale = [by](float x) { return x * by; };
            Holder holder{twice};
            for (int i = 0; i < n; i++) { x[i] = holder(scale(x[i])); __syncthreads(); }
        }";
    assert_eq!((count(source, "call"), count(source, ".local")), (0, 0));
}

#[test]
fn rows_of_a_tile_are_reached_from_each_other() {
    let text = ptx(include_str!("../code/tile_rows.cu"), "sm_80");
    assert!(text.matches("mul.").count() < 8, "{text}");
}

#[test]
fn padding_and_rows_that_an_index_cannot_miss_stay_in_registers() {
    assert_eq!(
        count(include_str!("../kernels/c_chosen_places.cu"), ".local"),
        0
    );
}

#[test]
fn a_constant_table_is_read_only() {
    let source = "__device__ const int table[4] = {1, 5, 2, 7};
        __global__ void k(int *x) { *x = table[*x]; }";
    assert_eq!(count(source, "ld.global.nc"), 1);
}

#[test]
fn rows_of_a_swizzled_tile_share_an_address() {
    let source = "__global__ void k(int *x) {
        __shared__ int tile[512];
        for (int first = 0; first < 64; first += 8) {
            int row = first + (int)threadIdx.y;
            tile[(row * 8 + (int)threadIdx.x) ^ (row & 7)] = x[first];
        }
        __syncthreads();
        *x = tile[*x];
    }";
    // The first row may keep its own.
    assert!(count(source, "xor.") <= 2);
}

#[test]
fn rows_are_reached_from_each_other_past_a_branch() {
    let source = "__global__ void k(const float *x, float *out, int pitch, int n) {
        for (int column = threadIdx.x; column < n; column += 32) {
        #pragma unroll
            for (int row = 0; row < 16; row++) {
                float value = x[(row + (int)threadIdx.y) * pitch + column];
                if (value > 0) atomicAdd(out, value);
            }
            __syncthreads();
        }
    }";
    assert!(count(source, "mul.") < 8);
}

#[test]
fn the_start_of_a_row_is_not_reached_backwards_from_its_element() {
    let source = "__global__ void k(const char *x, int *out, int pitch, int n) {
        for (int i = 0; i < n; i++) {
        #pragma unroll
            for (int row = 0; row < 8; row++) {
                const char *start = x + (row + out[0]) * pitch;
                int element = start[threadIdx.x];
                n -= element ^ *start;
            }
            __syncthreads();
        }
        *out = n;
    }";
    assert_eq!(count(source, "sub.s64"), 0);
    assert!(count(source, "mul.") < 4);
}

#[test]
fn an_index_is_computed_once_whether_or_not_it_may_wrap() {
    let source = "__global__ void k(int *x, int row, int column) {
        __shared__ int tile[4096];
        tile[row * 76 + column] = x[0];
        tile[(row + 8) * 76 + column] = x[1];
        __syncthreads();
        *x = tile[*x];
    }";
    assert_eq!(count(source, "mul.lo"), 1);
}

#[test]
fn an_index_into_shared_memory_proves_its_alignment() {
    let loads = |stride: u32| {
        let source = format!(
            "__global__ void k(float *x) {{
                extern __shared__ float tile[];
                float *row = tile + threadIdx.x * {stride};
                *x = row[0] * row[1] * row[2] * row[3];
            }}"
        );
        count(&source, "ld.shared")
    };
    assert_eq!([76, 78, 77].map(loads), [1, 2, 4]);
}

/// Whether a loop of so many steps computes the address of its row itself.
fn finds_its_row(steps: u32) -> bool {
    let source = format!(
        "__global__ void k(float *x, int n) {{
            extern __shared__ float tile[];
            float sum = 0;
        #pragma unroll 1
            for (int i = 0; i < n; i++) {{
            #pragma unroll
                for (int step = 0; step < {steps}; step++) sum += tile[threadIdx.x * 77 + step];
                x[i] = sum;
                __syncthreads();
            }}
        }}"
    );
    let text = ptx(&source, "sm_80");
    let (_, from_loop) = text.split_once("nounroll").expect("a loop");
    from_loop.contains("mul.lo")
}

#[test]
fn only_a_long_loop_finds_its_shared_addresses_ready() {
    assert_eq!([4, 512].map(finds_its_row), [true, false]);
}

#[test]
fn a_loop_with_many_pointers_keeps_their_offsets_inside() {
    let source = "__global__ void k(const float *x, float *out, const int *at, int pitch, int n) {
        int first = *at;
        float sum = 0;
    #pragma unroll 1
        for (int i = 0; i < n; i++) {
        #pragma unroll
            for (int row = 1; row < 12; row++) sum += (x + i)[(first ^ row) * pitch];
        }
        *out = sum;
    }";
    let text = ptx(source, "sm_80");
    let (before_loop, _) = text.split_once("nounroll").expect("a loop");
    assert!(!before_loop.contains("mul."), "{text}");
}

#[test]
fn a_second_xor_undoes_the_first() {
    let source = "__global__ void k(int *x, int a, int b) { *x = (a ^ b) ^ b; }";
    assert_eq!(count(source, "xor."), 0);
}
