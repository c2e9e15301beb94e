// `npm run serve`: serves the built site until it is interrupted.
import { serve } from "./server.ts";

const port = Number(process.env.PORT ?? 8000);
try {
  console.log(`The site is at ${(await serve(port)).url}`);
} catch (error) {
  console.error(`Cannot serve on port ${port}; set PORT to another. ${String(error)}`);
  process.exitCode = 1;
}
