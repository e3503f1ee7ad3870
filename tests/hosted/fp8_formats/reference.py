import torch


def rounded(x: torch.Tensor, dtype: torch.dtype, most: float) -> torch.Tensor:
    return x.clamp(-most, most).float().to(dtype)


def forward(x: torch.Tensor, exponent: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    scaled = torch.ldexp(x, exponent)
    each = [
        rounded(scaled, torch.float8_e4m3fn, 448),
        rounded(scaled, torch.float8_e5m2, 57344),
        rounded(scaled, torch.float8_e4m3fnuz, 240),
        rounded(scaled, torch.float8_e5m2fnuz, 57344),
    ]
    codes = torch.stack([one.view(torch.uint8) for one in each])
    return codes, torch.stack([one.to(x.dtype) for one in each])
