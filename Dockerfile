FROM python:3.13-slim AS build
RUN pip install --no-cache-dir uv==0.14.0
ENV UV_PROJECT_ENVIRONMENT=/opt/storytable UV_COMPILE_BYTECODE=1 UV_PYTHON_DOWNLOADS=never UV_NO_CACHE=1
WORKDIR /src
# Libraries first, so that a change to the code does not fetch them again.
COPY pyproject.toml uv.lock ./
RUN uv sync --locked --no-dev --no-install-project
COPY . .
RUN uv sync --locked --no-dev --no-editable
# Games to install beside Storytable: names on PyPI, or addresses of wheels or archives, separated by spaces.
ARG GAMES=""
# The constraints keep a game from replacing a library that Storytable needs.
RUN if [ -n "$GAMES" ]; then \
        uv export --quiet --locked --no-dev --no-emit-project --no-hashes --output-file constraints.txt \
        && uv pip install --python /opt/storytable --constraints constraints.txt $GAMES; \
    fi

FROM python:3.13-slim
# docker-compose.yml hands the database password to this user id.
RUN useradd --uid 10001 --user-group --no-create-home storytable \
    && install -d -o storytable -g storytable -m 700 /data
COPY --from=build /opt/storytable /opt/storytable
ENV PATH=/opt/storytable/bin:$PATH STORYTABLE_HOST=0.0.0.0 STORYTABLE_PORT=8000 STORYTABLE_DATA_DIR=/data
USER 10001:10001
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s \
    CMD no_proxy=127.0.0.1 python -c "from urllib.request import urlopen; urlopen('http://127.0.0.1:$STORYTABLE_PORT/healthz')"
ENTRYPOINT ["storytable"]
CMD ["serve"]
