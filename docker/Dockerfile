# Build from the top of the repository: docker build -f docker/Dockerfile -t entailgraph .
FROM python:3.11-slim

COPY . /src
RUN pip install --no-cache-dir /src \
    && install -m 755 /src/docker/load.sh /usr/local/bin/entail-load \
    && install -D -m 644 /src/loaders/demo.xml /opt/entailgraph/demo.xml \
    && rm -rf /src \
    && useradd --create-home entail

USER entail
WORKDIR /home/entail
# Fetches the spaCy model into the image, and fails the build if the product does not work.
RUN entail demo

ENTRYPOINT ["entail"]
CMD ["--help"]
