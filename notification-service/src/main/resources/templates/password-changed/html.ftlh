<#import "/parts/html.ftlh" as layout>
<@layout.page title="Your password was changed" preview="If that was you, there is nothing more to do.">
<p>The password of your account <b>${email}</b> was changed on ${time}.</p>
<p>If that was you, there is nothing more to do.</p>
<p>If it was not, someone else can sign in as you. Make sure that only you can read this mailbox, reset the password again, and tell us at once.</p>
</@layout.page>
