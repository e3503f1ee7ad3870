// What clang's -fsanitize=array-bounds calls for an index outside its array's declared size.
struct kbench_subscript {
  const char* file;
  unsigned line, column;
  const char* array_type;  // Four bytes, and then its name: "'float[4][8]'".
};

// The emulator knows this trap, and what it has in each register.
extern "C" __device__ __attribute__((used, noinline)) void __ubsan_handle_out_of_bounds(
    const kbench_subscript* subscript, unsigned long index) {
  int dimensions = 0;
  for (const char* name = subscript->array_type + 4; *name != 0; ++name) dimensions += *name == '[';
  asm volatile("s_trap 9"
               :
               : "{v0}"(int(index)), "{v1}"(dimensions), "{v2}"(subscript->line),
                 "{v3}"(subscript->column));
}

// What -fsanitize=object-size calls for an access that the compiler sees to leave its variable.
struct kbench_access {
  const char* file;
  unsigned line, column;
  const void* type;
  unsigned char alignment;
  unsigned char kind;  // A load is 0 and a store 1. The others only form an address.
};

__device__ __attribute__((noinline)) void kbench_stray_access() { asm volatile("s_trap 10"); }

extern "C" __device__ __attribute__((used, noinline)) void __ubsan_handle_type_mismatch_v1(
    const kbench_access* access, unsigned long) {
  if (access->kind <= 1) kbench_stray_access();
}

// Neither check sees a whole struct just past the end, so `a[i]` becomes `kbench_strict<1>(a)[i]`.
template <class Element, unsigned long Size>
struct kbench_strict_array {
  __host__ __device__ constexpr Element& operator[](unsigned long index) const {
    if (index >= Size) kbench_stray_access();
    return first[index];
  }
  Element* first;
};

template <class Other>
constexpr int kbench_axes = 0;
template <class Element, unsigned long Size>
constexpr int kbench_axes<Element[Size]> = 1 + kbench_axes<Element>;

// With fewer subscripts than axes, it is only the address of a row.
template <int Subscripts, class Element, unsigned long Size>
__host__ __device__ constexpr decltype(auto) kbench_strict(Element (&array)[Size]) {
  if constexpr (kbench_axes<Element> < Subscripts) {
    return kbench_strict_array<Element, Size>{array};
  } else {
    return array;
  }
}

template <int Subscripts, class Other>
__host__ __device__ constexpr Other& kbench_strict(Other& other) {
  return other;
}
