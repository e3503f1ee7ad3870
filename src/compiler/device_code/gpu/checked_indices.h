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
