# Build from the repository's root:  docker build -f deploy/container/Dockerfile -t tenwide-server .
FROM debian:12-slim AS build
# Slim images leave out documentation, but the package has to carry its libraries' notices.
RUN rm -f /etc/dpkg/dpkg.cfg.d/docker
WORKDIR /src
COPY deploy/packages.sh deploy/
RUN bash -c 'source deploy/packages.sh && install_packages "${server_packages[@]}" "${browser_packages[@]}" file'
COPY . .
RUN TENWIDE_BROWSER=ON deploy/quickstart server --version && cpack --config build/release/CPackConfig.cmake

FROM debian:12-slim
COPY --from=build /src/build/release/packages/*.deb /tmp/packages/
# A fixed id, so that a volume keeps its owner from one image to the next.
RUN useradd --uid 10020 --user-group --home-dir /var/lib/tenwide --shell /usr/sbin/nologin tenwide \
 && apt-get update -qq \
 && apt-get install -qq --yes --no-install-recommends /tmp/packages/*.deb \
 && rm -rf /tmp/packages /var/lib/apt/lists/*
# The container's NAT can make anyone look near.
RUN sed -i 's/^#unencrypted_browsers = .*/unencrypted_browsers = "loopback"/' /etc/tenwide/tenwide.toml
USER tenwide
VOLUME /var/lib/tenwide
EXPOSE 10020
HEALTHCHECK --interval=30s --timeout=10s CMD ["tenwide-server", "--config", "/etc/tenwide/tenwide.toml", "health"]
ENTRYPOINT ["tenwide-server", "--config", "/etc/tenwide/tenwide.toml"]
