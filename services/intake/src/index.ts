export { Intake, type IntakeOptions } from './intake.ts';
