// Turns the host's JSON Schema, on standard input, into TypeScript.
import { json } from "node:stream/consumers";
import { compile } from "json-schema-to-typescript";

const bannerComment = "// Generated from host/clearcopy/bridge/protocol.py by `npm run protocol`. Do not edit.";
const options = { additionalProperties: false, bannerComment };
process.stdout.write(await compile(await json(process.stdin), "Protocol", options));
