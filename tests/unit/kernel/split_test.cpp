#include "kbench/kernel/split.h"

#include <random>

#include "kbench/kernel/code_tokens.h"
#include "parse.h"

namespace kbench::test {
namespace {

// The tokens of some code, each with a space after it.
std::string spaced(const std::string& text) {
  const ScannedText scanned(text);
  std::string result;
  for (const Token& token : scanned.tokens()) result.append(token.text) += ' ';
  return result;
}

struct Halves {
  std::string source, host, device;
};

void expect_halves(const std::vector<Halves>& rows) {
  for (const auto& [source, host, device] : rows) {
    const SplitSource split(source);
    EXPECT_EQ(spaced(split.host_half()), spaced(host)) << source;
    EXPECT_EQ(spaced(split.device_half("")), spaced(device == "all" ? source : device)) << source;
    for (const std::string& half : {split.host_half(), split.device_half("")}) {
      EXPECT_EQ(std::ranges::count(half, '\n'), std::ranges::count(source, '\n')) << source;
    }
  }
}

TEST(Split, AKernelsTwinNamesEachParameter) {
  expect_halves({
      {"__global__ void k() { asm(\"trap;\"); }", "void k() { KBENCH_TWIN(0)(); }", "all"},
      {"template <class T, int N = (2 > 1)> static __global__ void __launch_bounds__(N, 2)\n"
       "k(const T* __restrict__ x, Pair<int, T> p, int n = f<1, 2>(), float w[4]) { }",
       "template <class T, int N = (2 > 1)> static void k(const T* __restrict__ x, Pair<int, T> p, "
       "int n = f<1, 2>(), float w[4]) { KBENCH_TWIN(0)(x, p, n, w); }",
       "all"},
      {"__global__ void k(const float*, unsigned int, a::B, const C, float (*rows)[4]) {}",
       "void k(const float* kbench_unnamed_0, unsigned int kbench_unnamed_1, a::B "
       "kbench_unnamed_2, "
       "const C kbench_unnamed_3, float (*rows)[4]) { KBENCH_TWIN(0)(kbench_unnamed_0, "
       "kbench_unnamed_1, kbench_unnamed_2, kbench_unnamed_3, rows); }",
       "all"},
      {"template <class... A> __global__ void k(A... a) {}\n__global__ void j(void);",
       "template <class... A> void k(A... a) { KBENCH_TWIN(0)(a...); } void j(void);", "all"},
      {"#define SIZES int m, int n\n#define IN(v) const float* v\n__global__ void k(IN(x), SIZES) "
       "{}",
       "#define SIZES int m, int n\n#define IN(v) const float* v\n"
       "void k(IN(x), SIZES) { KBENCH_TWIN(0)(x, m, n); }",
       "all"},
      {"#define KERNEL(k) __global__ void k(float* x)\nKERNEL(a) { x[0] = 1; }",
       "#define KERNEL(k) void k(float* x)\nKERNEL(a) { KBENCH_TWIN(0)(x); }", "all"},
  });
}

TEST(Split, ALaunchIsACallAfterItsConfiguration) {
  for (const auto& [launch, call] : std::vector<std::pair<std::string, std::string>>{
           {"if (a) k<<<1, 2>>>(x); else j<T, (1 > 2)><<<g, b, 0, s>>>();",
            "if (a) (_K(1, 2), k(x)); else (_K(g, b, 0, s), j<T, (1 > 2)>());"},
           {"return ::a::B<int>::template k<V<T>><<<n >> 1, dim3(1, 2)>>>(x);",
            "return (_K(n >> 1, dim3(1, 2)), ::a::B<int>::template k<V<T>>(x));"},
           {"if (a) (*p)<<<1, 2>>>(x); s->table[i] << <1, 2 >> > (y);",
            "if (a) (_K(1, 2), (*p)(x)); (_K(1, 2), s->table[i](y));"},
           {"g(R\"(k<<<1, 2>>>())\", operator<<<int>(a, b));",
            "g(R\"(k<<<1, 2>>>())\", operator<<<int>(a, b));"}}) {
    expect_halves({{"void f() {" + launch + "}", "void f() {" + call + "}", ""}});
  }
  const std::string source = "void f() { sum<float><<<grid, 64>>>(wrong); }";
  EXPECT_EQ(SplitSource(source).host_half().find("wrong"), source.find("wrong"));
}

TEST(Split, TypesAndConstantsGoWhereTheyAreNamed) {
  expect_halves({
      {"constexpr int kRows = 4, kBoth = 2; static Tensor x; using Frag = wmma::fragment<kRows>;\n"
       "struct Cache { Tensor t; }; namespace py = pybind11; using namespace torch::indexing;\n"
       "__global__ void k(int x) { Frag f[kBoth]; } int f() { return kBoth; }",
       "constexpr int kRows = 4, kBoth = 2; static Tensor x; struct Cache { Tensor t; };"
       "using namespace torch::indexing; void k(int x) { KBENCH_TWIN(0)(x); }"
       "int f() { return kBoth; }",
       "constexpr int kRows = 4, kBoth = 2; using Frag = wmma::fragment<kRows>;"
       "__global__ void k(int x) { Frag f[kBoth]; }"},
      {"namespace { struct P { int a; P(Tensor t) : a{t.dim()} {} __device__ int get() { asm(); }\n"
       "__host__ __device__ int both() const { return a; } }; }\n"
       "__global__ void k(P p) { p.both(); } void f(P p) { p.both(); }",
       "namespace { struct P { int a; P(Tensor t) : a{t.dim()} {} int get(); int both() const "
       "{ return a; } }; } void k(P p) { KBENCH_TWIN(0)(p); } void f(P p) { p.both(); }",
       "namespace { struct P { int a; __device__ int get() { asm(); } __host__ __device__ int "
       "both() "
       "const { return a; } }; } __global__ void k(P p) { p.both(); }"},
      {"int ask(); const std::string a = \"\"; const int b = ask(); __global__ void k(int a, int "
       "b);",
       "int ask(); const std::string a = \"\"; const int b = ask(); void k(int a, int b);",
       "__global__ void k(int a, int b);"},
      {"__constant__ float w[4]; __device__ int count; extern __shared__ float s[];\n"
       "__device__ float4 operator+(float4 a, float4 b) { return a; } void f() { up(w); }",
       "float w[4]; void f() { up(w); }",
       "__constant__ float w[4]; __device__ int count; extern __shared__ float s[];"
       "__device__ float4 operator+(float4 a, float4 b) { return a; }"},
  });
  const std::string tags = "enum Mode { kSum }; struct Tag {}; struct Other {};";
  EXPECT_EQ(spaced(SplitSource(tags).device_half("k<(Mode)0, Tag>")),
            spaced("enum Mode { kSum }; struct Tag {};"));
}

TEST(Split, MacrosAndBranchesAreSplitWhereTheyStand) {
  expect_halves({
      {"#define DEV static __device__\nDEV int f() { return 1; }", "#define DEV static", "all"},
      {"#define OP(n) __global__ void k_##n(int* x) { n(x); } \\\n"
       "  void run_##n(Tensor t) { k_##n<<<1, 2>>>(t); }\n#define ALL(X) X(a) X(b)\nALL(OP)\n"
       "void f() {}",
       "#define OP(n) void k_##n(int* x) { KBENCH_TWIN(0)(x); }"
       "void run_##n(Tensor t) { (_K(1, 2), k_##n(t)); }\n#define ALL(X) X(a) X(b)\nALL(OP) void "
       "f() {}",
       "#define OP(n) __global__ void k_##n(int* x) { n(x); }\n#define ALL(X) X(a) X(b)\nALL(OP)"},
      {"#if A\n__global__ void k(float* x) {\n#else\n__global__ void k(half* x) {\n#endif\n"
       "#pragma unroll\n#define N 1\nfor (;;) {} }\n#if 0\nvoid broken( {\n#endif\nvoid f() {}",
       "#if A\nvoid k(float* x) {\n#else\nvoid k(half* x) {\n#endif\n#define N 1\n"
       "KBENCH_TWIN(0)(x); }\n#if 0\nvoid broken( {\n#endif\nvoid f() {}",
       "#if A\n__global__ void k(float* x) {\n#else\n__global__ void k(half* x) {\n#endif\n"
       "#pragma unroll\n#define N 1\nfor (;;) {} }\n#if 0\nvoid broken( {\n#endif"},
  });
}

TEST(Split, WhatCannotBeSplitIsNamed) {
  for (const auto& [source, cause] : std::vector<std::pair<std::string, std::string>>{
           {"\nvoid f() { run([=] __device__(int i) {}); }", "k.cu:2: a __device__ lambda"},
           {"__managed__ int done;\nint f() { return done; }", "k.cu:1: a __managed__"},
           {"__global__ void k(int a\n#if B\n, int b\n#endif\n) {}",
            "k.cu:1: a kernel with #if"}}) {
    const std::string marked = "#line 1 \"k.cu\"\n" + source;
    EXPECT_THAT(SplitSource(marked).outline().unsupported.value_or(InputError("")).what(),
                testing::StartsWith(cause));
  }
}

TEST(Split, DamagedAndDeepTextKeepsItsLines) {
  const std::string original =
      "#define OP(n, ...) __global__ void k_##n(__VA_ARGS__) { } \\\n int n;\nOP(a, int)\n"
      "namespace a { template <class T> struct S : B<T> { S() : b{1} {} __device__ T operator()(T) "
      "const { return 1; } };\n#if A\nextern \"C\" {\n#else\n#endif\n"
      "typedef float f4 __attribute__((ext_vector_type(4)));\n"
      "__global__ void k(f4 (*p)[2], S<int>) {} void f() { a::k<1><<<1, 2>>>(x); "
      "m.def(\"f\", [](int a) {}); } }\n";
  const std::string_view marks = "<>()[]{},*&#:;= \n";
  std::vector<std::string> sources{repeated("struct A {", 5'000), repeated("a<", 20'000),
                                   repeated("k<<<", 5'000), repeated("namespace ", 20'000)};
  std::mt19937 random(1);
  for (int round = 0; round < 500; ++round) {
    std::string& text = sources.emplace_back(original);
    for (int i = 0; i < 4; ++i) {
      text.replace(random() % text.size(), random() % 6, 1, marks[random() % marks.size()]);
    }
    if (round % 3 == 0) text.resize(random() % text.size());
  }
  for (const std::string& source : sources) {
    const SplitSource split(source);
    ASSERT_EQ(std::ranges::count(split.host_half(), '\n'), std::ranges::count(source, '\n'))
        << source;
    ASSERT_EQ(split.device_half("").size(), source.size()) << source;
  }
}

}  // namespace
}  // namespace kbench::test
