// The kernels of the checks of fences and of mapped memory.

__global__ void twice(const float* x, float* y) { y[threadIdx.x] = 2 * x[threadIdx.x]; }

// Its output is right too, so only the checksum of its input can tell.
__global__ void twice_and_change(float* x, float* y) {
  y[threadIdx.x] = 2 * x[threadIdx.x];
  x[threadIdx.x] += 1;
}

// Each side counts in its own words, and counts how often the other's count changes. Like the
// judge's hold, this relies on volatile alone and has no fence. One thread.
//   host:   {a greeting, its count, whether it has heard enough}
//   kernel: {the greeting again, its count, the changes that it heard}
__global__ void exchange(const volatile unsigned* host, volatile unsigned* kernel,
                         unsigned enough) {
#ifdef KBENCH_AMD
  constexpr long long kAboutASecond = 100'000'000;
#else
  constexpr long long kAboutASecond = 1'000'000'000;
#endif
  kernel[0] = host[0];
  const long long start = wall_clock64();
  unsigned last = host[1];
  unsigned heard = 0;
  for (unsigned count = 1; heard < enough || host[2] == 0; ++count) {
    if (static_cast<long long>(wall_clock64()) - start > kAboutASecond) break;
    kernel[1] = count;
    const unsigned now = host[1];
    heard += now != last;
    last = now;
  }
  kernel[2] = heard;
}
