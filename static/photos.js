// Choosing a crop. The file is sent as it is, with the crop's edges as fractions, and the server cuts it.

(() => {
  const SHOWN_SIDE = 900;
  const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
  const byId = (id) => document.getElementById(id);
  const within = (value, least, most) => Math.min(Math.max(value, least), most);
  let picture = null;
  let centre = [0.5, 0.5];

  function draw() {
    const { crop, _shape: shape, _zoom: zoom } = byId("new-photo").elements;
    if (!picture) return void (crop.value = "");
    const canvas = byId("cropper").querySelector("canvas");
    const { width, height } = Object.assign(canvas, { width: picture.width, height: picture.height });
    const ratio = Number(shape.value) || width / height;
    const wide = Math.min(width, height * ratio) / zoom.value;
    const size = [wide / width, wide / ratio / height];
    centre = centre.map((at, axis) => within(at, size[axis] / 2, 1 - size[axis] / 2));
    const [left, top] = centre.map((at, axis) => at - size[axis] / 2);
    crop.value = [left, top, left + size[0], top + size[1]].map((edge) => within(edge, 0, 1).toFixed(5)).join();

    const frame = [left * width, top * height, wide, wide / ratio];
    const pen = canvas.getContext("2d");
    pen.drawImage(picture, 0, 0);
    pen.rect(0, 0, width, height);
    pen.rect(...frame);
    Object.assign(pen, { fillStyle: "#000a", strokeStyle: "#f2a23a", lineWidth: 5 }).fill("evenodd");
    pen.strokeRect(...frame);
  }

  // Upright, and small enough to draw again at each move of a finger. Most browsers cannot read HEIC.
  async function shrunk(file) {
    const whole = await createImageBitmap(file);
    const scale = SHOWN_SIDE / Math.max(whole.width, whole.height);
    const [width, height] = [whole.width, whole.height].map((side) => Math.ceil(side * scale));
    const small = Object.assign(document.createElement("canvas"), { width, height });
    small.getContext("2d").drawImage(whole, 0, 0, width, height);
    whole.close();
    return small;
  }

  async function choose(input) {
    const [file] = input.files;
    const tooLarge = file?.size > Number(input.dataset.largest);
    byId("problem")?.remove();
    input.removeAttribute("aria-invalid");
    input.setCustomValidity(tooLarge ? input.dataset.tooLarge : "");
    if (tooLarge) input.reportValidity();
    picture = null;
    draw();
    const read = file && !tooLarge ? await shrunk(file).catch(() => null) : null;
    if (file !== input.files[0]) return;
    [picture, centre, input.form.elements._zoom.value] = [read, [0.5, 0.5], 1];
    byId("cropper").hidden = !picture;
    byId("no-cropper").hidden = Boolean(picture) || !file || tooLarge;
    draw();
  }

  function move(across, down) {
    centre = [centre[0] + across, centre[1] + down];
    draw();
  }

  const isCanvas = (target) => target.matches("#cropper canvas");
  let held = null;
  document.addEventListener("change", ({ target }) => target.id === "file" && choose(target));
  document.addEventListener("input", ({ target }) => target.closest("#cropper") && draw());
  document.addEventListener("pointerdown", (event) => {
    if (!isCanvas(event.target)) return;
    event.target.setPointerCapture(event.pointerId);
    held = event;
  });
  document.addEventListener("pointermove", (event) => {
    const { target, pointerId, clientX, clientY } = event;
    if (held?.pointerId !== pointerId || !target.hasPointerCapture(pointerId)) return;
    move((clientX - held.clientX) / target.clientWidth, (clientY - held.clientY) / target.clientHeight);
    held = event;
  });
  document.addEventListener("keydown", (event) => {
    if (!isCanvas(event.target) || !STEPS[event.key]) return;
    event.preventDefault();
    move(...STEPS[event.key].map((step) => step * 0.02));
  });
})();
