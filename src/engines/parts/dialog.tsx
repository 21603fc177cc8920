import { useRef, useState, type ReactNode } from "react";
import { guarded } from "./notes.tsx";

/** A button and the modal that it opens. The content is drawn only while it is open. */
export function Dialog({ label, draw }: { label: string; draw: () => ReactNode }): ReactNode {
  const [open, setOpen] = useState(false);
  const dialog = useRef<HTMLDialogElement>(null);
  const show = () => {
    setOpen(true);
    dialog.current!.showModal();
  };
  return (
    <>
      <button type="button" aria-haspopup="dialog" onClick={show}>
        {label}
      </button>
      <dialog ref={dialog} aria-label={label} onClose={() => setOpen(false)}>
        <div className="ce-bar">
          <strong>{label}</strong>
          <button type="button" onClick={() => dialog.current!.close()}>
            Close
          </button>
        </div>
        {open && guarded(draw)}
      </dialog>
    </>
  );
}
