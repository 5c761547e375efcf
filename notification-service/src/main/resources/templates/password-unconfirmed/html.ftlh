<#import "/parts/html.ftlh" as layout>
<@layout.page title="Your password may have changed" preview="We cannot tell whether your new password was saved.">
<p>A reset link was used for your account <b>${email}</b> on ${time}. Because of a fault on our side, we cannot tell whether the new password was saved.</p>
<p>If that was you, try to sign in with the new password. If it does not work, ask for a new link.</p>
<p>If it was not, someone else may be able to sign in as you. Make sure that only you can read this mailbox, reset the password again, and tell us at once.</p>
</@layout.page>
