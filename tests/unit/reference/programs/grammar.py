"""The forms of the random programs. A `$name` is filled with one of that name's forms.

Operands are pasted without brackets, so that precedence decides what a program means.
"""


def forms(text: str) -> list[str]:
    """They are separated by line ends and by `  |  `, and a `¶` in one starts a new line."""
    lines = [line for line in text.splitlines() if line.strip()]
    return [form.strip().replace("¶", "\n") for line in lines for form in line.split("  |  ")]


# What stands for a name when the nesting is deep enough.
LEAVES = {
    "int": "i j 0 1 2 3 7 -1 -2 -7 True False 1_0 0x1F 0o17 0b101".split(),
    "big": "2**31 2**53+1 2**62 2**63 -2**63 2**64 10**20 9007199254740993 0xFFFFFFFF".split(),
    "real": "r 0.5 2.5 -1.5 0.1 0.0 -0.0 1e-3 1E2 3. .25 1_0.5e-1 2.675 math.inf math.nan".split(),
    "tensor": "x x n n m m g h z k u".split(),
    "list": "a b a b [] [3,1,2] [0.1,0.2,0.3]".split(),
    "tuple": "p () (2,) g.shape".split(),
    "dim": "0 1 -1 0 1 -1 (0,1) [0] None".split(),
    "flag": "True False".split(),
    "small": "0 1 2 3 -1 -2 9".split(),
    "bound": ["", "", *"0 1 2 -1 -2 9 -9 None i".split()],
    "dtype": [f"torch.{name}" for name in "int32 int64 uint8 bool half float32 double".split()],
    "op": "+ - * / // % ** << >> & | ^ + - * // % @".split(),
    "compare": "< <= > >= == !=".split(),
    "sign": "- + ~".split(),
    "variable": "i j r x n m g a p".split(),
    "math": """sqrt exp log log2 log10 log1p expm1 sin cos tan tanh asin atan erf floor ceil trunc
        fabs isnan isinf isfinite degrees radians frexp modf""".split(),
    "math2": "pow fmod atan2 copysign log remainder ldexp isclose gcd lcm comb perm".split(),
    "reduce": "sum mean prod amax amin max min argmax std var any all norm nansum median".split(),
    "pairwise": """add sub mul div true_divide floor_divide remainder fmod pow max min maximum eq lt
        bitwise_and logical_or copysign xlogy""".split(),
}

BRANCHES = {
    "int": forms("""
        $int $op $int  |  $int $op $int  |  $int $op $int  |  $sign $int  |  ($int)  |  $big
        $number $compare $number  |  $int $compare $int $compare $int  |  (not $any)
        $int and $int  |  $int or $int  |  $int if $any else $int  |  len($sequence)
        int($number)  |  round($number)  |  bool($any)  |  abs($int)  |  $int in $sequence
        $int not in $sequence  |  $any is None  |  $any is not None  |  any($sequence)
        all(v > $int for v in $sequence)  |  pow($int, $small, $int)  |  math.isqrt($int)
        math.factorial($small)  |  g.size($small)  |  ($tensor).numel()  |  ($tensor).dim()
        $list $compare $list  |  $sequence == $sequence  |  ($list).count($int)  |  p.index($int)
        isinstance($any, (int, list))  |  isinstance($any, float)  |  torch.iinfo($dtype).min
    """),
    "real": forms("""
        $number $op $real  |  $real $op $number  |  $int / $int  |  ($big) / ($big)  |  ($real)
        - $real  |  float($number)  |  round($real, $small)  |  math.$math($number)  |  abs($real)
        math.$math2($number, $number)  |  min($number, $number)  |  max($sequence)
        max($number, $number, $number)  |  sum($sequence)  |  sum($sequence, $number)
        math.prod($sequence)  |  ($sequence)[$small]  |  pow($number, $number)  |  $real or $real
        ($tensor).sum().item()  |  float(z)  |  float("-inf")  |  min($sequence, key=abs, default=i)
        torch.finfo($dtype).eps  |  torch.finfo(x.dtype).min  |  {1: r, 2: j, "a": 0}[$small]
    """),
    "tensor": forms("""
        $tensor $op $tensor  |  $tensor $op $number  |  $number $op $tensor  |  $sign $tensor
        $tensor $compare $operand  |  $number $compare $tensor  |  ($tensor)  |  abs($tensor)
        ~m & m.flip(0)  |  ($tensor)[$index]  |  g[$index, $index]  |  g[$index, $index, $index]
        ($tensor).view($dtype)  |  ($tensor).to($dtype)  |  ($tensor).to($tensor)
        ($tensor).type($dtype)  |  ($tensor).int()  |  ($tensor).bool()  |  g.view($small, -1)
        g.$reduce()  |  g.$reduce($dim)  |  g.$reduce($dim, $flag)  |  g.$reduce($flag)
        torch.$reduce($tensor, dim=$dim, keepdim=$flag)  |  g.$reduce(axis=$dim)
        torch.$pairwise($operand, $operand)  |  ($tensor).$pairwise($operand)
        torch.div($tensor, $operand, rounding_mode="floor")  |  torch.add(x, n, alpha=$operand)
        torch.where(m, $operand, $operand)  |  ($tensor).where(m, $operand)
        ($tensor).clamp($operand, $operand)  |  ($tensor).masked_fill(m, $operand)
        torch.tensor($any)  |  torch.tensor([$number, $number], dtype=$dtype)
        torch.as_tensor([$list, $list])  |  n.new_tensor($list)  |  torch.full((2,), $number)
        torch.arange($small, 5, $small)  |  torch.arange(r + 2)  |  torch.ones($small, 2)
        torch.zeros(2, dtype=float)  |  torch.full_like($tensor, $number)  |  g.T  |  g.mT
        ($tensor).sum(dtype=$dtype)  |  ($tensor).cumsum(0)  |  torch.round($tensor)
        torch.cat([$tensor, $tensor])  |  torch.stack([v * $number for v in g], dim=$small)
        sum([$tensor, $tensor])  |  max(z, $number)  |  g.reshape(*g.shape[:-1], 2, -1)
        g.repeat($small, 2)  |  g.flip($dim)  |  g.squeeze($dim)  |  g.max($small).indices
        torch.einsum("ij,j->i", g, x)  |  torch.unique($tensor)  |  g.softmax($small)
        torch.kl_div(g, x.abs())  |  torch.margin_ranking_loss(g, n, x)  |  g.amin(dim=None)
        torch.view_as_real(x * 2j + 1)  |  torch.ops.aten.mul.Tensor($tensor, $operand)
    """),
    "list": forms("""
        $list + $list  |  $list * $small  |  ($list)[$slice]  |  list($sequence)  |  $list or $list
        [$number, $number]  |  [*$sequence, $int]  |  sorted($sequence, reverse=$flag)
        sorted($sequence, key=lambda v: v % 2)  |  [i $op $int for i in $sequence if i != $int]
        [v * w for v in $sequence for w in range(v)]  |  list(reversed($sequence))
        [v - w for v, w in zip($sequence, $sequence)]  |  list(map(abs, $sequence))
        [v * w for v, w in enumerate($sequence, $small)]  |  ($tensor).tolist()
        [f() for f in [lambda: v for v in $sequence]]  |  list({v % 2: v for v in a}.values())
    """),
    "tuple": forms("""
        $tuple + $tuple  |  $small * $tuple  |  ($tuple)[$slice]  |  tuple($sequence)
        divmod($number, $number)  |  ($tensor).shape  |  g.stride()  |  x.split($small)
        x.split([1, 3])  |  g.chunk(2, $small)  |  torch.where(m)  |  m.nonzero(as_tuple=True)
        g.topk(2, $small)  |  g.sort($small, $flag)  |  torch.meshgrid(n, n, indexing="xy")
        torch.unique_consecutive(m, return_counts=$flag)
    """),
    "number": forms("$int  |  $real"),
    "operand": forms("$int  |  $real  |  $tensor  |  $tensor"),
    "sequence": forms("$list  |  $tuple  |  range($small, $small, $small)  |  range(5)[$slice]"),
    "any": forms("$int  |  $real  |  $tensor  |  $list  |  $tuple  |  None"),
    "slice": forms("$bound:$bound  |  $bound:$bound:$bound"),
    "index": forms("""
        $small  |  $slice  |  $slice  |  None  |  ...  |  $flag  |  m  |  k  |  [1, 0]  |  n % 2
        (1, 0)  |  [[0], [1]]  |  [True, False]  |  range(2)  |  slice($small)
    """),
    "statement": forms("""
        w = $any  |  w = $int  |  w = $real  |  w = $tensor  |  w = $any and $any or $any
        w = $any or $any and $any  |  w = not $any $compare $any  |  $variable $op= $operand
        $variable $op= $operand  |  w = $variable¶w $op= $any  |  a $op= $sequence
        a[$small] $op= $number  |  x[$index] $op= $operand  |  g[$index, $index] $op= $number
        n[$index] = $operand  |  g[$index, $index] = $operand  |  a[$slice] = $sequence
        w = x[1:]; w $op= $number  |  i, j = j, i + j  |  i = a[i] = $small  |  w, *b = $sequence
        (i, j), r = $sequence, $real  |  del a[$small]  |  a.append($number)  |  w = a.pop($small)
        a.insert($small, $int)  |  a.extend(a)  |  a.sort()  |  w = [[0]] * 2¶w[0] += [$int]
        if $any:¶  w = $any¶elif $any: w = $any¶else:¶  $statement
        for i in tuple($sequence):¶  $statement  |  for j in range($small):¶  j += 2¶  r += j
        for w in a:¶  if len(a) < 6: a.append(w)
        for w in $sequence:¶  if $any: break¶  if $any: continue¶  j += 1¶else:¶  j = 99
        w = 0¶while w < 3 and ($any):¶  w += 1¶  j $op= $int
        def f(v=$any, *, s=i):¶  return v, s¶i = 5¶w = f(), f($any, s=$any)
        def f(v, kept=[]):¶  kept.append(v)¶  return kept¶f(1)¶w = f($number)
        def f(v: float):¶  v $op= $number¶  return v¶w = f($variable)
        def f(*v, **s):¶  return v, s.get("k")¶w = f(*$sequence, **{"k": $any})
        def f():¶  return i¶i = $int¶w = f()  |  def f():¶  i += 1¶f()
        s = zip(a, a)¶w = list(s), list(s)  |  s = (v + j for v in a)¶j = $int¶w = list(s)
        w = LIMIT, EARLY  |  assert $any, f"{i}"  |  with torch.no_grad():¶  $statement
    """),
}
