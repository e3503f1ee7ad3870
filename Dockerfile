# kbench on AMD's ROCm PyTorch image. Untried: see docs/guide/install.md.
ARG BASE=rocm/pytorch:latest
FROM ${BASE}

COPY . /opt/kbench
RUN /opt/kbench/scripts/build.sh

ENV PATH=/opt/kbench/build:${PATH}
WORKDIR /data
CMD ["kbench", "doctor"]
