import { Component, type ReactNode } from 'react';
import { messageOf } from '../../core/errors.ts';
import { Empty } from '../shared/Empty.tsx';

interface Props {
  /** The screen gets another try when this changes. */
  resetKey: string;
  children: ReactNode;
}

export class ErrorBoundary extends Component<Props, { message: string | null }> {
  override state = { message: null };

  static getDerivedStateFromError(error: unknown) {
    return { message: messageOf(error) };
  }

  override componentDidUpdate({ resetKey }: Props) {
    if (resetKey !== this.props.resetKey && this.state.message !== null) this.setState({ message: null });
  }

  override render() {
    if (this.state.message === null) return this.props.children;
    return (
      <Empty title="This screen could not be shown">
        <p role="alert">{this.state.message}</p>
        <button type="button" className="button" onClick={() => location.reload()}>
          Reload
        </button>
      </Empty>
    );
  }
}
