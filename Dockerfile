FROM node:22-slim AS client
WORKDIR /source/client_js
COPY client_js/package.json client_js/package-lock.json ./
RUN npm ci
COPY client_js ./
RUN npm run build

# The full image has the C compiler that makes moves and the solver fast.
FROM python:3.13 AS package
WORKDIR /source
COPY pyproject.toml requirements.lock README.md ./
COPY scripts/build.py scripts/
COPY server server
COPY --from=client /source/server/samedeal/static server/samedeal/static
RUN python -m venv --upgrade-deps /opt/samedeal \
    && /opt/samedeal/bin/pip install --no-cache-dir --constraint requirements.lock --build-constraint requirements.lock .

FROM python:3.13-slim
# With no SAMEDEAL_REDIS, the server runs this Redis itself and keeps its files in /data.
RUN apt-get update \
    && apt-get install -y --no-install-recommends redis-server \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --system samedeal \
    && install -d -o samedeal /data
COPY --from=package /opt/samedeal /opt/samedeal
ENV PATH=/opt/samedeal/bin:$PATH PYTHONUNBUFFERED=1 SAMEDEAL_HOST=0.0.0.0 SAMEDEAL_PORT=8765 SAMEDEAL_DATA_DIR=/data
USER samedeal
VOLUME /data
EXPOSE 8765
HEALTHCHECK --interval=10s --timeout=5s --start-period=20s \
    CMD python -c "import urllib.request; urllib.request.urlopen('http://127.0.0.1:$SAMEDEAL_PORT/readyz')"
ENTRYPOINT ["samedeal"]
CMD ["serve"]
