FROM python:3.11-slim AS build
RUN pip install --no-cache-dir uv
ENV UV_PROJECT_ENVIRONMENT=/opt/aftermath UV_COMPILE_BYTECODE=1 UV_LINK_MODE=copy UV_PYTHON_DOWNLOADS=never
WORKDIR /source
# The dependencies come first, so that a change to the code does not install them again.
COPY pyproject.toml uv.lock README.md ./
RUN uv sync --frozen --no-dev --no-install-project
COPY . .
RUN uv sync --frozen --no-dev --no-editable

FROM python:3.11-slim
RUN useradd --uid 10001 --create-home aftermath && install -d -o aftermath -g aftermath -m 700 /data
COPY --from=build /opt/aftermath /opt/aftermath
ENV PATH=/opt/aftermath/bin:$PATH AFTERMATH_DATA=/data PYTHONUNBUFFERED=1
USER 10001
WORKDIR /home/aftermath
VOLUME /data
EXPOSE 8000
CMD ["gunicorn", "--config", "python:aftermath.gunicorn_config", "--bind", "0.0.0.0:8000"]
