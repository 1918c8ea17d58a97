// Runs three.js's KTX2 worker, whose address follows the #. Its transcoder calls `new Function`, which the page's
// content security policy forbids. A worker that is loaded from a file, as this is, has a policy of its own.
const source = location.hash.slice(1);
if (source.startsWith(`blob:${location.origin}/`)) importScripts(source);
