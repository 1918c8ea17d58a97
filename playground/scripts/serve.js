// Serves build/web on loopback, at PORT or else the first free port from 8000.
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { context } from 'esbuild';

const servedir = fileURLToPath(new URL('../../build/web', import.meta.url));
if (!existsSync(servedir)) {
    console.error('The playground is not built. Run `make web`.');
    process.exit(1);
}
const server = await context({});
const { port } = await server.serve({ servedir, host: '127.0.0.1', port: Number(process.env.PORT) || undefined });
console.log(`The playground is at http://127.0.0.1:${port}/ (Ctrl+C stops it)`);
