import type { ComponentChildren } from "preact";
import { useIdentity } from "../account/identity";
import { Button, Form, type Values } from "../widgets/form";
import { forfeiting } from "./forfeit";

export interface Way {
  name: string;
  label: string;
  /** It takes nobody away from their table. */
  stays?: boolean;
  go(values: Values): Promise<unknown>;
}

/** A form whose buttons each lead to a game. It asks who one is where that is not known yet. */
export function JoinForm({ ways, children }: { ways: Way[]; children?: ComponentChildren }) {
  const [fields, identify] = useIdentity();
  const send = async (values: Values, _: HTMLFormElement, action?: string) => {
    const way = ways.find(({ name }) => name === action) ?? ways[0];
    await identify(values);
    await (way.stays ? way.go(values) : forfeiting(() => way.go(values)));
  };
  return (
    <Form class="join" onSend={send}>
      {fields}
      {children}
      <div class="actions closing">
        {ways.map(({ name, label }, index) => (
          <Button key={name} name={name} label={label} primary={!index} />
        ))}
      </div>
    </Form>
  );
}
