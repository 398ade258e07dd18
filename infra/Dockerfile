# From the project's root: docker build -f infra/Dockerfile -t permit-ledger .

# The full image has a compiler, in case SQLite's binding has to be built.
FROM node:24.11.1-bookworm AS build
WORKDIR /src
COPY . .
RUN node infra/setup.mjs
# Again without the development tools, and so without the script that builds.
RUN npm pkg delete scripts && rm -rf node_modules && npx -y pnpm@10.34.10 install --prod --frozen-lockfile

FROM node:24.11.1-bookworm-slim
COPY --from=build /src/package.json /app/package.json
COPY --from=build /src/node_modules /app/node_modules
COPY --from=build /src/dist /app/dist
# A new volume takes its owner and mode from these folders.
RUN ln -s /app/dist/cli.js /usr/local/bin/permit && install -d -o node -g node -m 700 /data /keyring
ENV NODE_ENV=production PERMIT_DATA=/data PERMIT_HOST=0.0.0.0
# The user `node`, by number, so that an orchestrator can tell that it is not root.
USER 1000:1000
VOLUME /data
EXPOSE 7468
HEALTHCHECK --interval=10s --timeout=10s --start-period=30s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PERMIT_PORT || 7468}/readyz`).then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["permit"]
CMD ["serve"]
