FROM python:3.13-slim

COPY pyproject.toml constraints.txt README.md /src/
COPY bot /src/bot
COPY cogs /src/cogs
COPY traveller /src/traveller
RUN pip install --no-cache-dir -c /src/constraints.txt /src \
    && useradd --system traveller \
    && install -d -o traveller -m 700 /data

USER traveller
WORKDIR /data
# The database is /data/traveller-bot/traveller.db. Settings go in /data/config.toml.
ENV XDG_DATA_HOME=/data
VOLUME /data
ENTRYPOINT ["traveller-bot"]
