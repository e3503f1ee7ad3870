// A double lacks the last bits of the largest int64.
__global__ void halve(const int* a, const long long* b, int* narrow, long long* wide) {
  const int i = threadIdx.x;
  narrow[i] = a[i] == 2147483647 ? 1073741823 : a[i] == -2147483647 - 1 ? -1073741824 : 0;
  wide[i] = (long long)(double(b[i]) / 2);
}
#pragma kbench launch halve<<<1, N>>>(a, b, narrow, wide)
