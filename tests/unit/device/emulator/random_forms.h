#pragma once

#include <array>
#include <string_view>

// The expressions that random kernels are made of. `@i32` stands for any expression of that type,
// `@T` for one of the form's own, and `@int` for any integer.
// `$T` is the type's name, `$B` its bits less one, `$K` a small constant, and `$f` the suffix of
// its maths functions.
namespace kbench::random_kernels {

constexpr std::string_view kIntegers = "i8 u8 i16 u16 i32 u32 i64 u64";
constexpr std::string_view kReals = "f32 f64";
constexpr std::string_view kTypes = "bool i8 u8 i16 u16 i32 u32 i64 u64 f16 f16x2 bf16 f32 f64";

// Their results are the same on every machine.
struct ExactForms {
  std::string_view types;
  std::string_view forms;  // With ';' between.
};

constexpr auto kExactForms = std::to_array<ExactForms>({
    {kTypes, "@bool ? @T : @T; call_$T(@T, @u32); array_$T[@u32 % 5]"},
    {"bool",
     "@bool && @bool; @bool || @bool; !@bool; @bool != @bool; @int;"
     "@i16 < @i16; @u16 >= @u16; @i32 <= @i32; @u32 > @u32; @i64 < @i64; @u64 <= @u64; @u8 == @u8;"
     "@f32 < @f32; !(@f32 >= @f32); @f32 != @f32; @f64 > @f64; !(@f64 <= @f64); @f64 == @f64;"
     "__hlt(@f16, @f16); __hge(@f16, @f16); isnan(@f32); isinf(@f64); isfinite(@f32);"
     "signbit(number(@f64))"},
    {kIntegers,
     "wrapping(@T) + @T; wrapping(@T) - @T; wrapping(@T) * @T; wrapping(@T) * @T + @T;"
     "-wrapping(@T); @T / divisor(@T); @T % divisor(@T); @T / $T($K); @T % $T($K);"
     "@T & @T; @T | @T; @T ^ @T; ~@T; @T & ~@T; wrapping(@T) << (@u32 & $B); @T >> (@u32 & $B);"
     "(wrapping(@T) << ($K & $B)) + @T; @T >> ($K & $B) & $K; min(+@T, +@T); max(+@T, +@T);"
     "min(max(+@T, +$T(3)), +$T($K + 3)); @int; @bool; wrapping(@T) + @bool;"
     "truncated<$T>(@f32); truncated<$T>(@f64); truncated<$T>(f32(@f16))"},
    {"i32 u32",
     "__popc(@u32); __popcll(@u64); __clz(@i32); __clzll(@i64); __ffs(@i32); __ffsll(@i64);"
     "__brev(@u32); __mulhi(@i32, @i32); __umulhi(@u32, @u32); __umul24(@u32, @u32);"
     "__mul24(@i16, @i16); __sad(@i16, @i16, @u32); __usad(@u32, @u32, @u32);"
     "__funnelshift_l(@u32, @u32, @u32); __funnelshift_r(@u32, @u32, @u32);"
     "__byte_perm(@u32, @u32, @u32 & 0x7777); abs(+@i16); __float_as_int(number(@f32));"
     "__double2hiint(number(@f64)); @u8 * @u8 + @u8 * @u8 + @u32"},
    {"i64 u64",
     "__brevll(@u64); __umul64hi(@u64, @u64); __mul64hi(@i64, @i64); u64(@u32) * @u32 + @u64;"
     "i64(@i32) * @i32; __double_as_longlong(number(@f64))"},
    // fmin and fmax may give either zero, so zero is added.
    {kReals,
     "@T + @T; @T - @T; @T * @T; @T / @T; -@T; @T * @T + @T; @T * $K; fma$f(@T, @T, @T);"
     "fabs$f(@T); sqrt$f(@T); floor$f(@T); ceil$f(@T); trunc$f(@T); rint$f(@T); round$f(@T);"
     "nearbyint$f(@T); fmin$f(@T, @T) + 0; fmax$f(@T, @T) + 0; fmin$f(fmax$f(@T, 0), 1) + 0;"
     "copysign$f(@T, number(@T)); fmod$f(@T, @T); remainder$f(@T, @T) + 0; ldexp$f(@T, @i8);"
     "fdim$f(@T, @T); logb$f(@T); @int; @bool; @f32; @f64; f32(@f16); f32(@bf16)"},
    {"f32",
     "fmaf(f32(@f16), f32(@f16), @f32); __high2float(@f16x2); __saturatef(number(@f32)) + 0"},
    {"f16 f16x2 bf16", "@T + @T; @T - @T; @T * @T; -@T"},
    {"f16 bf16", "apart(@f32); f32(@i16); f32(@u8)"},
    {"f16",
     "__habs(@T); hfloor(@T); hceil(@T); htrunc(@T); hrint(@T); __low2half(@f16x2);"
     "__high2half(@f16x2)"},
    {"f16x2",
     "__halves2half2(@f16, @f16); __half2half2(@f16); __lowhigh2highlow(@T);"
     "__floats2half2_rn(apart(@f32), apart(@f32))"},
});

// Each is called with x, and y if it takes it, and may differ from the host's by `ulps`.
struct MathsForms {
  std::string_view types;
  unsigned ulps;
  // Where the arguments lie. If these are equal, anywhere.
  double low;
  double high;
  std::string_view forms;
};

constexpr auto kMathsForms = std::to_array<MathsForms>({
    {kReals, 4, 0, 0,
     "sin$f(x); cos$f(x); tan$f(x); atan$f(x); atan2$f(x, y); sinh$f(x); cosh$f(x); tanh$f(x);"
     "asinh$f(x); acosh$f(x); exp$f(x); exp2$f(x); exp10$f(x); expm1$f(x); log$f(x); log2$f(x);"
     "log10$f(x); log1p$f(x); cbrt$f(x); rcbrt$f(x); rsqrt$f(x); hypot$f(x, y); pow$f(x, y);"
     "erf$f(x); (sincos$f(x, &x, &y), y)"},
    {kReals, 0, 0, 0,
     "nextafter$f(x, y); scalbn$f(x, -140); frexp$f(x, &whole); modf$f(x, &y);"
     "isfinite(x) && x != 0 ? ilogb$f(x) : 0"},
    {kReals, 0, -1e9, 1e9, "lrint$f(x); llrint$f(x); lround$f(x); llround$f(x)"},
    {kReals, 4, -1, 1, "asin$f(x); acos$f(x); atanh$f(x); rhypot$f(x, y); norm3d$f(x, y, 2)"},
    {kReals, 8, 3, 9, "erfc$f(x); lgamma$f(x); tgamma$f(x); normcdf$f(x - 4)"},
    // The host's own are exact to no more, and only here.
    {kReals, 16, 0.1, 0.4,
     "sinpi$f(x); cospi$f(x); erfinv$f(x + 0.5f); erfcinv$f(x); normcdfinv$f(x)"},
    {"f32", 16, 0.2, 0.8,
     "__expf(x); __exp10f(x); __logf(x); __log2f(x); __log10f(x); __sinf(x); __cosf(x); __tanf(x);"
     "__powf(x, y); __fdividef(x, y); __frsqrt_rn(x); __frcp_rn(x); __fsqrt_rn(x)"},
    {"f16", 2, 0.2, 1.2,
     "x / y; __hfma(x, y, y); hrcp(x); hsqrt(x); hrsqrt(x); hexp(x); hexp2(x); hexp10(x); hlog(x);"
     "hlog2(x); hlog10(x); hsin(x); hcos(x)"},
});

}  // namespace kbench::random_kernels
