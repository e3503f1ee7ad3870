// out = 2 x, by way of each call that can be recorded, so that the answer depends on them all.
// API(name) gives one of the two spellings. g++ alone can check this against the real headers.
#include <stdexcept>
#include <string>

#define EXPECT(...) \
  if (!(__VA_ARGS__)) throw std::runtime_error("not so: " #__VA_ARGS__)
#define CALL(name, ...) EXPECT(API(name)(__VA_ARGS__) == API(Success))

__constant__ float factors[4];

// The table is to hold 1 0 2, 3 0 4, and the factors to end in 7, 8.
template <class Real>
__global__ void scale(const Real* x, Real* out, long n, const float* table, float2 ends) {
#if defined(__CUDACC__) || defined(__HIPCC__)
  const bool is_right = table[0] == 1 && table[1] == 0 && table[2] == 2 && table[3] == 3 &&
                        table[4] == 0 && table[5] == 4 && factors[2] == ends.x &&
                        factors[3] == ends.y;
  for (long i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
    out[i] = is_right ? factors[0] * x[i] : 0;
  }
#endif
}

static void check_errors() {
  int on_host = 0;
  EXPECT(API(Memset)(&on_host, 0, sizeof on_host) == API(ErrorInvalidValue));
  EXPECT(API(PeekAtLastError)() == API(ErrorInvalidValue));
  EXPECT(std::string(API(GetErrorString)(API(GetLastError)())) == "invalid argument");
  EXPECT(API(GetLastError)() == API(Success));
  EXPECT(API(MemcpyToSymbol)(factors, &on_host, 4, sizeof factors) == API(ErrorInvalidValue));
  EXPECT(API(SetDevice)(99) == API(ErrorInvalidDevice));
  EXPECT(API(GetLastError)() == API(ErrorInvalidDevice));
}

static float* make_table(API(Stream_t) stream) {
  const float rows[2][2] = {{1, 2}, {3, 4}};
  float *dense = nullptr, *table = nullptr;
  CALL(Malloc, &dense, sizeof rows);
  CALL(MallocAsync, &table, 6 * sizeof(float), stream);
  CALL(Memcpy, dense, rows, sizeof rows, API(MemcpyDefault));
  CALL(MemsetAsync, table, 0xff, 6 * sizeof(float), stream);
  CALL(Memset2DAsync, table + 1, 12, 0, 4, 2, stream);
  CALL(Memcpy2DAsync, table, 12, dense, 8, 4, 2, API(MemcpyDeviceToDevice), stream);
  CALL(Memcpy2DAsync, table + 2, 12, &rows[0][1], 8, 4, 2, API(MemcpyHostToDevice), stream);
  CALL(StreamSynchronize, stream);
  CALL(Free, dense);
  return table;
}

static void set_factors(API(Stream_t) stream) {
  const float first[] = {2, 0}, third = 7, last = 8;
  CALL(MemcpyToSymbol, factors, first, sizeof first);
  CALL(MemcpyToSymbolAsync, factors, &third, 4, 8, API(MemcpyHostToDevice), stream);
  void* address = nullptr;
  CALL(GetSymbolAddress, &address, factors);
  CALL(MemcpyAsync, static_cast<float*>(address) + 3, &last, 4, API(MemcpyHostToDevice), stream);
}

extern "C" void solve(const float* x, float* out, long N) {
  check_errors();
  API(Stream_t) stream;
  API(Event_t) done;
  CALL(StreamCreateWithFlags, &stream, API(StreamDefault));
  CALL(EventCreateWithFlags, &done, API(EventDisableTiming));
  float* table = make_table(stream);
  set_factors(stream);

  Properties device;
  int units = 0, resident = 0, too_large = 1, blocks = 0, threads = 0;
  CALL(GetDeviceProperties, &device, 0);
  CALL(DeviceGetAttribute, &units, kUnitsAttribute, 0);
  EXPECT(units > 0 && units == device.multiProcessorCount);
  const void* kernel = reinterpret_cast<const void*>(scale<float>);
  CALL(FuncSetAttribute, kernel, API(FuncAttributeMaxDynamicSharedMemorySize), 1024);
  CALL(OccupancyMaxActiveBlocksPerMultiprocessor, &resident, scale<float>, 256, 0);
  EXPECT(resident > 0 && resident * 256 <= device.maxThreadsPerMultiProcessor);
  CALL(OccupancyMaxActiveBlocksPerMultiprocessor, &too_large, scale<float>, 256, 1 << 20);
  EXPECT(too_large == 0);
  CALL(OccupancyMaxPotentialBlockSize, &blocks, &threads, kernel, 0, 128);
  EXPECT(blocks >= units && threads == 128);

  float2 ends = make_float2(7, 8);
  void* arguments[] = {&x, &out, &N, &table, &ends};
  CALL(LaunchKernel, kernel, dim3(2), dim3(threads), arguments, 0, stream);
  CALL(EventRecord, done, stream);
  CALL(EventSynchronize, done);
  CALL(FreeAsync, table, stream);
  CALL(EventDestroy, done);
  CALL(StreamDestroy, stream);
}
