/**
 * The calls into libsodium that lanplay/web/peer/stand_ins.py makes.
 *
 * Python puts a call's arguments one after another in `scratch`, and finds the result there. That
 * makes no object for a call, of which a shuffle has thousands.
 */

/** Room for the largest frame, with its keys. */
const SCRATCH_BYTES = 600_000;

/** @param {string} url Of libsodium's module. */
export async function loadSodium(url) {
  const getRandomValue = () => crypto.getRandomValues(new Uint32Array(1))[0];
  const c = await (await import(url)).default({ getRandomValue });
  if (c._sodium_init() < 0) throw new Error("libsodium did not start");
  const scratch = new Uint8Array(SCRATCH_BYTES);
  const input = c._malloc(SCRATCH_BYTES);
  const output = c._malloc(SCRATCH_BYTES);
  const [second, third] = [input + 32, input + 64];
  const text = input + 44; // after a key and a nonce

  /**
   * Each returns 0 for success. A 64-bit length is passed as two numbers, the low half first.
   * @type {Record<string, (size: number) => number>}
   */
  const calls = {
    is_valid_point: () => 1 - c._crypto_core_ed25519_is_valid_point(input),
    add: () => c._crypto_core_ed25519_add(output, input, second),
    sub: () => c._crypto_core_ed25519_sub(output, input, second),
    times_base: () => c._crypto_scalarmult_ed25519_base_noclamp(output, input),
    times: () => c._crypto_scalarmult_ed25519_noclamp(output, input, second),
    sign_keys: () => c._crypto_sign_seed_keypair(output, output + 32, input),
    sign: (size) => c._crypto_sign_detached(output, 0, third, size - 64, 0, input),
    verify: (size) => c._crypto_sign_verify_detached(second, input + 96, size - 96, 0, input),
    kx_keys: () => c._crypto_kx_seed_keypair(output, output + 32, input),
    kx_client: () => c._crypto_kx_client_session_keys(output, output + 32, input, second, third),
    kx_server: () => c._crypto_kx_server_session_keys(output, output + 32, input, second, third),
    encrypt: (size) =>
      c._crypto_aead_chacha20poly1305_ietf_encrypt(
        ...[output, 0, text, size - 44, 0, 0, 0, 0, 0, second, input],
      ),
    decrypt: (size) =>
      c._crypto_aead_chacha20poly1305_ietf_decrypt(
        ...[output, 0, 0, text, size - 44, 0, 0, 0, 0, second, input],
      ),
  };

  return {
    scratch,
    /**
     * @param {string} name
     * @param {number} inputBytes
     * @param {number} outputBytes
     */
    call(name, inputBytes, outputBytes) {
      c.HEAPU8.set(scratch.subarray(0, inputBytes), input);
      const status = calls[name]?.(inputBytes) ?? -1;
      scratch.set(c.HEAPU8.subarray(output, output + outputBytes));
      return status;
    },
  };
}
