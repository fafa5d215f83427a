FROM python:3.13-slim-trixie AS build
WORKDIR /source
COPY . .
RUN python -m venv --without-pip /opt/samedeal \
    && pip --python /opt/samedeal/bin/python install --no-cache-dir -c constraints.txt .

FROM python:3.13-slim-trixie
RUN useradd --uid 10001 --create-home samedeal && install -d -o samedeal -g samedeal /data
COPY --from=build /opt/samedeal /opt/samedeal
ENV PATH=/opt/samedeal/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    XDG_CACHE_HOME=/data/cache \
    SAMEDEAL_DATA_DIR=/data \
    SAMEDEAL_HOST=0.0.0.0
USER 10001
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=3s --start-period=20s \
    CMD ["python", "-c", "import urllib.request as web; web.urlopen('http://127.0.0.1:8000/readyz')"]
ENTRYPOINT ["samedeal"]
CMD ["serve"]
