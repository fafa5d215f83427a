import { useId } from "preact/hooks";

interface Props<T> {
  label: string;
  options: readonly (readonly [T, string])[];
  value: T;
  onChange(value: NoInfer<T>): void;
}

/** Radio buttons, drawn as one segmented control. */
export function Choice<T extends string | number>({ label, options, value, onChange }: Props<T>) {
  const name = useId();
  return (
    <div class="choice" role="radiogroup" aria-label={label}>
      {options.map(([option, text]) => (
        <label key={option}>
          <input
            type="radio"
            name={name}
            checked={option === value}
            onChange={() => onChange(option)}
          />
          {text}
        </label>
      ))}
    </div>
  );
}

interface TabsProps {
  label: string;
  /** The address and text of each link. */
  links: (readonly [string, string])[];
  current: string;
}

/** Links to sibling pages, drawn like a `Choice`. */
export function Tabs({ label, links, current }: TabsProps) {
  return (
    <nav class="choice" aria-label={label}>
      {links.map(([href, text]) => (
        <a key={href} href={href} aria-current={href === current && "page"}>
          {text}
        </a>
      ))}
    </nav>
  );
}
