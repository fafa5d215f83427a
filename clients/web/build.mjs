// Bundles the client into the server's package, with a compressed copy beside each text file.
import { cp, mkdir, mkdtemp, readdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { build } from "esbuild";

const here = dirname(fileURLToPath(import.meta.url));
const target = join(here, "../../server/samedeal_server/web");

async function bundle(folder) {
  const { outputFiles } = await build({
    absWorkingDir: here,
    entryPoints: ["src/main.tsx"],
    entryNames: "assets/[name]-[hash]",
    outdir: folder,
    bundle: true,
    minify: true,
    format: "esm",
    target: ["es2022", "safari17.5"],
    legalComments: "none",
    write: false,
  });
  await mkdir(join(folder, "assets"));
  let page = await readFile(join(here, "index.html"), "utf8");
  for (const { path, contents } of outputFiles) {
    await writeFile(path, contents);
    const address = relative(folder, path).replaceAll("\\", "/");
    page = page.replace(address.replace(/-\w+\./, "."), address);
  }
  await writeFile(join(folder, "index.html"), page);
}

async function compress(folder) {
  for (const name of await readdir(folder, { recursive: true })) {
    if (!/\.(js|css|svg)$/.test(name)) continue;
    const contents = await readFile(join(folder, name));
    await writeFile(join(folder, `${name}.br`), brotliCompressSync(contents));
    await writeFile(join(folder, `${name}.gz`), gzipSync(contents, { level: 9 }));
  }
}

// Built aside and then moved, so that a server that starts meanwhile never loads half a bundle.
const scratch = await mkdtemp(`${target}-`);
try {
  const folder = join(scratch, "new");
  await cp(join(here, "public"), folder, { recursive: true });
  await bundle(folder);
  await compress(folder);
  await mkdir(target, { recursive: true });
  await rename(target, join(scratch, "old"));
  await rename(folder, target);
} finally {
  await rm(scratch, { recursive: true });
}
