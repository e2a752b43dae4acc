# `graphbrain serve`, for the compose file. It is built from the repository's root.
FROM python:3.12-slim
COPY pyproject.toml README.md LICENSE /source/
COPY graphbrain /source/graphbrain
COPY cypher /source/cypher
RUN pip install --no-cache-dir '/source[serve]' && useradd --create-home graphbrain
USER graphbrain
EXPOSE 8474
ENTRYPOINT ["graphbrain", "serve", "--host", "0.0.0.0"]
