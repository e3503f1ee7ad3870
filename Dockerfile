# kbench on AMD's ROCm PyTorch image, or on another of Debian or Ubuntu. See docs/guide/install.md.
ARG BASE=rocm/pytorch:latest
FROM ${BASE}

# For scripts/build.sh, which sees no GPU here: "--vendor amd" for a BASE without PyTorch.
ARG OPTIONS=
COPY . /opt/kbench
RUN /opt/kbench/scripts/build.sh ${OPTIONS} && cmake --install /opt/kbench/build

WORKDIR /data
CMD ["kbench", "doctor"]
