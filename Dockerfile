FROM python:3.11-slim AS build

# The address of PyTorch's index of CPU wheels. Without it the image gets the CUDA build, which
# is several GB larger and of use only to the embedded engine on a GPU.
ARG TORCH_INDEX=""
ENV PATH=/opt/venv/bin:$PATH PIP_NO_CACHE_DIR=1
WORKDIR /source

# The dependencies come first, so that a change to the code does not install them again.
COPY pyproject.toml constraints.txt ./
RUN python -m venv /opt/venv \
    && python -c "import tomllib; print(*tomllib.load(open('pyproject.toml', 'rb'))['project']['dependencies'], sep='\n')" >needs.txt \
    && PIP_EXTRA_INDEX_URL="$TORCH_INDEX" pip install --constraint constraints.txt --requirement needs.txt
COPY . .
# With the embedding models in the image, a new replica starts without the network.
RUN pip install --no-deps . \
    && HF_HOME=/models python -c "from actio.models.embedder import ENGLISH, Embedder; Embedder(ENGLISH).download()"

FROM python:3.11-slim

RUN groupadd --gid 10001 actio \
    && useradd --no-log-init --uid 10001 --gid 10001 --create-home actio \
    && install --directory --owner actio /data /data/activations
COPY --from=build --chown=actio /models /models
COPY --from=build /opt/venv /opt/venv
ENV PATH=/opt/venv/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    HF_HOME=/models \
    ACTIO_HOST=0.0.0.0 \
    ACTIO_DATA=/data
# By number, so that Kubernetes can see that it is not root.
USER 10001:10001
WORKDIR /data
EXPOSE 8400
HEALTHCHECK --interval=10s --timeout=15s --start-period=10m \
    CMD ["python", "-c", "import http.client, os, sys; c = http.client.HTTPConnection('127.0.0.1', int(os.environ.get('ACTIO_PORT', 8400))); c.request('GET', '/ready'); sys.exit(c.getresponse().status != 200)"]
CMD ["actio", "serve"]
