// The address of the page ends in something like `#step=120&speed=16`, so a reload or a link leads to the same step.

// Browsers refuse an address that changes many times a second.
const MILLISECONDS_BETWEEN_CHANGES = 500;

let [newestFields, addressTimer] = [{}, null];

// The whole number that the address gives for a name, if it does.
export function numberInAddress(name) {
  const text = new URLSearchParams(location.hash.slice(1)).get(name);
  return /^\d+$/.test(text) ? Number(text) : undefined;
}

export function updateAddress() {
  clearTimeout(addressTimer);
  addressTimer = null;
  const address = new URL(location.href);
  address.hash = new URLSearchParams(newestFields);
  if (address.href !== location.href) history.replaceState(null, "", address);
}

export function updateAddressSoon(fields) {
  newestFields = fields;
  addressTimer ??= setTimeout(updateAddress, MILLISECONDS_BETWEEN_CHANGES);
}
